import { Stack } from "@mantine/core";
import type { ReactNode } from "react";
import type { Flow, NodeSample } from "@/api/schema.gen";
import { Ago } from "@/components/Ago";
import { Remedy } from "@/components/Failure";
import { Notice } from "@/components/Notice";
import {
  describeCuts,
  hasAnswered,
  isWhole,
  SampledNode,
  troubledFirst,
} from "@/features/cluster/SampledNode";
import { useOutdated } from "@/features/live/useOutdated";
import classes from "@/features/queues/CoverageLine.module.css";
import { countOf } from "@/format/numbers";

/** Which nodes the flow comes from, and when. Nodes in trouble come first. */
export function SampleLine({ flow: { nodes, complete } }: { flow: Flow }): ReactNode {
  const outdated = useOutdated();
  const caveat = outdated ? "Out of date: " : complete ? "" : "Partial: ";
  return (
    <section className={classes.line} aria-label="Coverage">
      <strong data-tone={caveat ? "warning" : undefined}>
        {caveat}
        {nodes.filter(hasAnswered).length} of {countOf(nodes.length, "node")} answered
      </strong>
      {nodes.toSorted(troubledFirst).map((sample) => (
        <SampledNode key={sample.node} sample={sample}>
          {!hasAnswered(sample) && (sample.sampledAt ? "last " : "not ")}
          sampled {sample.sampledAt && <Ago time={sample.sampledAt} />}
        </SampledNode>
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
  return (
    <Notice tone="warning" title={`Only ${describeCuts(truncated)} were read from ${nodeName}`}>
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
