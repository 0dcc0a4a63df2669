import { Button } from "@mantine/core";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useView } from "@/routes/useView";
import { readAlertView } from "./alertView";

/** Opens the screen's dialog through the URL, as the palette does. */
export function CreateButton({ children }: { children: string }): ReactNode {
  const { onChange } = useView(readAlertView);
  return (
    <Button leftSection={<Plus size={14} />} onClick={() => onChange({ create: true })}>
      {children}
    </Button>
  );
}
