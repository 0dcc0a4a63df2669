import { Button } from "@mantine/core";
import { CloudOff, Hourglass, SearchX, Workflow } from "lucide-react";
import type { ReactNode } from "react";
import type { Flow } from "@/api/schema.gen";
import { Blank } from "@/components/Blank";
import type { Focus } from "./flowView";

interface NoPathsProps {
  flow: Flow;
  focus: Focus | undefined;
  onClearFocus(): void;
}

/** Says why there are no paths. Only a complete sample may say that nothing flows. */
export function NoPaths({ flow, focus, onClearFocus }: NoPathsProps): ReactNode {
  if (!flow.sampledAt) {
    return flow.nodes.length === 0 || flow.nodes.some(({ fault }) => fault) ? (
      <Blank icon={CloudOff} tone="critical" title="No node could be sampled">
        The flow is unknown until one answers.
      </Blank>
    ) : (
      <Blank icon={Hourglass} title="Waiting for the first sample">
        Brokers are sampled only while someone watches the flow. This screen will fill by itself.
      </Blank>
    );
  }
  const doubt = !flow.complete && " The sample is partial, so there may be paths that it lacks.";
  if (focus) {
    return (
      <Blank
        icon={SearchX}
        title={`No path through this ${focus.kind}`}
        action={<Button onClick={onClearFocus}>Show all paths</Button>}
      >
        {focus.kind === "client"
          ? `No producer or consumer is named “${focus.name}”. A client goes by its client id, or else user@host.`
          : `No ${focus.kind} named “${focus.name}” was found.`}
        {doubt}
      </Blank>
    );
  }
  return (
    <Blank icon={Workflow} title={flow.complete ? "Nothing is flowing" : "No paths were found"}>
      Paths appear here when clients connect, or messages arrive.{doubt}
    </Blank>
  );
}
