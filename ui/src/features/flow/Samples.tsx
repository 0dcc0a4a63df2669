import { Stack } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { Flow, NodeSample } from "@/api/schema.gen";
import { Ago } from "@/components/Ago";
import { Remedy } from "@/components/Failure";
import { Notice } from "@/components/Notice";
import { StatusIcon } from "@/components/Status";
import { useCluster } from "@/features/cluster/clusterContext";
import { useOutdated } from "@/features/live/useOutdated";
import classes from "@/features/queues/CoverageLine.module.css";
import { countOf, formatCount } from "@/format/numbers";

const hasAnswered = ({ stale, fault }: NodeSample): boolean => !stale && !fault;
const isWhole = (node: NodeSample): boolean => hasAnswered(node) && node.truncated.length === 0;

/** Which nodes the flow comes from, and when. Nodes in trouble come first. */
export function SampleLine({ flow: { nodes, complete } }: { flow: Flow }): ReactNode {
  const params = { clusterId: useCluster().id };
  const outdated = useOutdated();
  const caveat = outdated ? "Out of date: " : complete ? "" : "Partial: ";
  const sound = outdated ? "unknown" : "ok";
  return (
    <section className={classes.line} aria-label="Coverage">
      <strong data-tone={caveat ? "warning" : undefined}>
        {caveat}
        {nodes.filter(hasAnswered).length} of {countOf(nodes.length, "node")} answered
      </strong>
      {nodes
        .toSorted((a, b) => Number(isWhole(a)) - Number(isWhole(b)))
        .map((sample) => (
          <Link
            key={sample.node}
            to="/clusters/$clusterId/topology"
            params={params}
            search={{ node: sample.node }}
          >
            <StatusIcon tone={isWhole(sample) ? sound : "warning"} size={12} />
            <span>
              <b>{sample.nodeName}</b> {!hasAnswered(sample) && (sample.sampledAt ? "last " : "not ")}
              sampled {sample.sampledAt && <Ago time={sample.sampledAt} />}
            </span>
          </Link>
        ))}
    </section>
  );
}

function NodeGap({ sample }: { sample: NodeSample }): ReactNode {
  const { nodeName, fault, sampledAt, truncated } = sample;
  if (!hasAnswered(sample)) {
    return (
      <Notice tone="warning" title={`The clients and routes of ${nodeName} are missing`}>
        <p>
          {fault?.detail ??
            (sampledAt ? "Its last sample is too old to use." : "It has not been sampled yet.")}
        </p>
        {fault && <Remedy fault={fault} />}
      </Notice>
    );
  }
  const cuts = truncated.map(
    ({ listing, rowsRead, rowsTotal }) => `${formatCount(rowsRead)} of ${formatCount(rowsTotal)} ${listing}`,
  );
  return (
    <Notice tone="warning" title={`Only ${cuts.join(", ")} were read from ${nodeName}`}>
      <p>
        Paths may be missing, and rates too low. The setting <code>flow.max-rows</code> sets the cap.
      </p>
    </Notice>
  );
}

/** What a partial flow lacks, with the cause and the remedy. */
export function SampleGaps({ flow: { nodes, complete } }: { flow: Flow }): ReactNode {
  if (complete || nodes.length === 0) return null;
  const gaps = nodes.filter((sample) => !isWhole(sample));
  return (
    <Stack gap={8}>
      {gaps.map((sample) => (
        <NodeGap key={sample.node} sample={sample} />
      ))}
      {gaps.length === 0 && (
        <Notice tone="warning" title="Some queues may be missing">
          <p>Not every node's queues have been read lately, or there are more than the flow can hold.</p>
        </Notice>
      )}
    </Stack>
  );
}
