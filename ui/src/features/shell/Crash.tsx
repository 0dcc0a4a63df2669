import { Button } from "@mantine/core";
import { Bug } from "lucide-react";
import type { ReactNode } from "react";
import { Blank } from "@/components/Blank";

/** The usual cause is an upgrade, after which the scripts that this tab knows of are gone. */
export function Crash({ error }: { error: unknown }): ReactNode {
  return (
    <Blank
      icon={Bug}
      tone="critical"
      title="This screen could not be shown"
      action={<Button onClick={() => location.reload()}>Reload</Button>}
    >
      <p>{String(error)}</p>
      <p>If Brokerdeck was just upgraded, reloading fixes this.</p>
    </Blank>
  );
}
