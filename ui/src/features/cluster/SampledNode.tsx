import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { NodeSample, Truncation } from "@/api/schema.gen";
import { StatusIcon } from "@/components/Status";
import { useOutdated } from "@/features/live/useOutdated";
import { formatCount } from "@/format/numbers";
import { useCluster } from "./clusterContext";

/** What the flow and the clients both say of a node's sample. */
type Sample = Pick<NodeSample, "node" | "nodeName" | "stale" | "fault" | "truncated">;

export const hasAnswered = ({ stale, fault }: Sample): boolean => !stale && !fault;
export const isWhole = (sample: Sample): boolean => hasAnswered(sample) && sample.truncated.length === 0;

export const troubledFirst = (a: Sample, b: Sample): number =>
  Number(isWhole(a)) - Number(isWhole(b)) || a.nodeName.localeCompare(b.nodeName);

export function describeCuts(truncated: Truncation[]): string {
  return truncated
    .map(
      ({ listing, rowsRead, rowsTotal }) =>
        `${formatCount(rowsRead)} of ${formatCount(rowsTotal)} ${listing}`,
    )
    .join(", ");
}

interface SampledNodeProps {
  sample: Sample;
  title?: string;
  children: ReactNode;
}

/** One node in a coverage line, which leads to its place in the topology. */
export function SampledNode({ sample, title, children }: SampledNodeProps): ReactNode {
  const sound = useOutdated() ? "unknown" : "ok";
  const trouble = isWhole(sample) ? undefined : "warning";
  return (
    <Link
      to="/clusters/$clusterId/topology"
      params={{ clusterId: useCluster().id }}
      search={{ node: sample.node }}
      data-tone={trouble}
      title={title}
    >
      <StatusIcon tone={trouble ?? sound} size={12} />
      <span>
        <b>{sample.nodeName}</b> {children}
      </span>
    </Link>
  );
}
