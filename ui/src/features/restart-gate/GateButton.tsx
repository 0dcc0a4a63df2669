import { Button } from "@mantine/core";
import { ShieldQuestion } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import { useView } from "@/routes/useView";
import { type GateView, readGateView } from "./gateView";

const GateDialog = lazy(async () => ({ default: (await import("./GateDialog")).GateDialog }));

interface GateButtonProps {
  deed: keyof GateView;
  id: string;
  name: string;
}

export function GateButton({ deed, id, name }: GateButtonProps): ReactNode {
  const { view, onChange } = useView(readGateView);
  return (
    <div>
      <Button
        leftSection={<ShieldQuestion size={14} />}
        aria-label={`Safe to ${deed}? ${name}`}
        onClick={() => onChange({ [deed]: id })}
      >
        Safe to {deed}?
      </Button>
      <Suspense>
        {view[deed] === id && (
          <GateDialog
            kind={deed === "restart" ? "restart" : "scale-down"}
            title={`Safe to ${deed} ${name}?`}
            id={id}
            name={name}
            onClose={() => onChange({ [deed]: undefined })}
          />
        )}
      </Suspense>
    </div>
  );
}
