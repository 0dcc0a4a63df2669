import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { Coverage, NodeCoverage } from "@/api/schema.gen";
import { Ago } from "@/components/Ago";
import { StatusIcon } from "@/components/Status";
import { nodeLook } from "@/features/cluster/states";
import { useOutdated } from "@/features/live/useOutdated";
import { countOf } from "@/format/numbers";
import { formatInstant } from "@/format/time";
import classes from "./CoverageLine.module.css";

function isSound(node: NodeCoverage): boolean {
  return !node.stale && node.splitBrain === "none";
}

function trouble(node: NodeCoverage): string {
  const look = nodeLook(node);
  if (node.splitBrain !== "none") return `${look.label.toLowerCase()}, deeper side counted,`;
  if (node.state === "live" || node.state === "unknown") return node.readAt ? "stale," : "";
  return `${look.label.toLowerCase()},`;
}

/** Says which nodes the figures come from, and when. Nodes in trouble come first, and link to the cause. */
export function CoverageLine({ clusterId, coverage }: { clusterId: string; coverage: Coverage }): ReactNode {
  const { nodes, unregisteredNodes } = coverage;
  const topology = { to: "/clusters/$clusterId/topology", params: { clusterId } } as const;
  const outdated = useOutdated();
  const caveat = outdated ? "Out of date: " : coverage.complete ? "" : "Partial: ";
  const answered = nodes.filter((node) => !node.stale).length;
  return (
    <section className={classes.line} aria-label="Coverage">
      <strong data-tone={caveat ? "warning" : undefined}>
        {caveat}
        {answered} of {countOf(nodes.length + unregisteredNodes, "node")} answered
      </strong>
      {unregisteredNodes > 0 && (
        <Link {...topology} data-tone="warning">
          <StatusIcon tone="warning" size={12} />
          {countOf(unregisteredNodes, "node")} not registered
        </Link>
      )}
      {nodes
        .toSorted((a, b) => Number(isSound(a)) - Number(isSound(b)))
        .map((node) => (
          <Link
            key={node.id}
            {...topology}
            search={{ node: node.id }}
            data-tone={isSound(node) ? undefined : "warning"}
            title={
              node.fault?.detail ??
              (node.sweptAt ? `All queues read ${formatInstant(node.sweptAt)}` : undefined)
            }
          >
            <StatusIcon tone={!isSound(node) ? "warning" : outdated ? "unknown" : "ok"} size={12} />
            <span>
              <b>{node.name}</b> {!isSound(node) && `${trouble(node)} `}
              {node.readAt ? (
                <>
                  read <Ago time={node.readAt} />
                </>
              ) : (
                "not read yet"
              )}
            </span>
          </Link>
        ))}
    </section>
  );
}
