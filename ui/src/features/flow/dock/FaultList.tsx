import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { Flow, FlowFault } from "@/api/schema.gen";
import { ClippedName } from "@/components/ClippedName";
import { useCluster } from "@/features/cluster/clusterContext";
import { type FlowView, focusOn } from "../flowView";
import { KINDS } from "../vertices";
import classes from "./Dock.module.css";

/** A fault may be on a path past the limit, which a focus brings into view. */
function changeFor({ kind, name }: FlowFault, flow: Flow): FlowView | undefined {
  const focus = KINDS[kind].focus;
  if (focus) return focusOn({ kind: focus, name });
  const vertex = flow.vertices.find((each) => each.kind === kind && each.name === name);
  return vertex && { open: vertex.id };
}

/** A fault's text has figures in it, so it is known by its place among those of its subject. */
function keyed(faults: FlowFault[]): [string, FlowFault][] {
  const counts = new Map<string, number>();
  return faults.map((fault) => {
    const subject = `${fault.kind} ${fault.name}`;
    counts.set(subject, (counts.get(subject) ?? 0) + 1);
    return [`${counts.get(subject)} ${subject}`, fault];
  });
}

export function FaultList({ flow }: { flow: Flow }): ReactNode {
  const clusterId = useCluster().id;
  // The server's order follows the rates, and would shuffle at each sample. A broken link affects the most.
  const faults = flow.faults.toSorted(
    (a, b) => Number(b.kind === "hop") - Number(a.kind === "hop") || a.name.localeCompare(b.name),
  );
  return (
    <ul className={classes.faults}>
      {keyed(faults).map(([key, fault]) => {
        const change = changeFor(fault, flow);
        const { label, icon: Icon } = KINDS[fault.kind];
        const content = (
          <>
            <b title={fault.name}>
              <Icon size={13} role="img" aria-label={label} />
              <ClippedName name={fault.name} />
            </b>{" "}
            <span>{fault.text}</span>
          </>
        );
        return (
          <li key={key}>
            {change ? (
              <Link to="." search={(view: object) => ({ ...view, ...change })}>
                {content}
              </Link>
            ) : fault.kind === "hop" ? (
              <Link to="/clusters/$clusterId/topology" params={{ clusterId }}>
                {content}
              </Link>
            ) : (
              <p>{content}</p>
            )}
          </li>
        );
      })}
    </ul>
  );
}
