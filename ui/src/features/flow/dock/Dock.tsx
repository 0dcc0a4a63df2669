import { ActionIcon } from "@mantine/core";
import { ChevronDown, ChevronUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Flow } from "@/api/schema.gen";
import { Status } from "@/components/Status";
import { countOf } from "@/format/numbers";
import { type FlowView, focusOf } from "../flowView";
import { isFocus } from "../vertices";
import classes from "./Dock.module.css";
import { FaultList } from "./FaultList";
import { NodeLinks } from "./NodeLinks";
import { VertexDetails } from "./VertexDetails";

/** The server lists no more than this. */
const MAX_FAULTS = 100;

interface DockProps {
  flow: Flow;
  view: FlowView;
  phone: boolean;
  onChange(change: FlowView): void;
}

/** Details, faults and links. It lies below the paths, so that a change in its height does not move them. */
export function Dock({ flow, view, phone, onChange }: DockProps): ReactNode {
  const [wish, setExpanded] = useState<boolean>();
  const expanded = wish ?? !phone;
  const opened = flow.vertices.filter(({ id }) => id === view.open);
  const [chosen, ...namesakes] =
    opened.length > 0 ? opened : flow.vertices.filter((each) => isFocus(each, view));
  const count = flow.faults.length;
  if (!chosen && count === 0 && flow.links.length === 0) return null;
  const Chevron = expanded ? ChevronDown : ChevronUp;
  return (
    <div className={classes.dock}>
      {chosen && (
        <VertexDetails
          vertex={chosen}
          namesakes={namesakes}
          edges={flow.edges}
          onClose={opened.length > 0 ? () => onChange({ open: undefined }) : undefined}
        />
      )}
      <section className={classes.pane} aria-label="Faults">
        <header>
          <h2>
            {count > 0 ? (
              <Status tone="warning">
                {count >= MAX_FAULTS && "The first "}
                {countOf(count, "fault")}
              </Status>
            ) : (
              <Status tone={flow.complete ? "ok" : "unknown"}>
                No faults{flow.complete ? focusOf(view) && " on these paths" : " in what was sampled"}
              </Status>
            )}
          </h2>
          <ActionIcon
            size={24}
            aria-label="Show faults and links"
            aria-expanded={expanded}
            onClick={() => setExpanded(!expanded)}
          >
            <Chevron size={14} />
          </ActionIcon>
        </header>
        {expanded && count > 0 && <FaultList flow={flow} />}
      </section>
      {expanded && flow.links.length > 0 && <NodeLinks links={flow.links} />}
    </div>
  );
}
