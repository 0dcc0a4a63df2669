import { Stack } from "@mantine/core";
import type { ReactNode } from "react";
import type { ClientNode } from "@/api/schema.gen";
import { Ago } from "@/components/Ago";
import { Remedy } from "@/components/Failure";
import { Notice } from "@/components/Notice";
import { describeCuts, isWhole, SampledNode, troubledFirst } from "@/features/cluster/SampledNode";
import classes from "@/features/queues/CoverageLine.module.css";
import { formatCount } from "@/format/numbers";

/** Each node's part in the list. Those in trouble come first. */
export function ClientCoverage({ nodes }: { nodes: ClientNode[] }): ReactNode {
  return (
    <section className={classes.line} aria-label="Coverage">
      {!nodes.every(isWhole) && <strong data-tone="warning">Partial</strong>}
      {nodes.toSorted(troubledFirst).map((node) => (
        <SampledNode
          key={node.node}
          sample={node}
          title="The epoch rises when the node restarts or fails over"
        >
          {node.endpoint && `${node.endpoint} · `}
          {node.sampledAt ? (
            <>
              epoch {node.epoch} · {formatCount(node.rowsHeld)} of {formatCount(node.rowsTotal)} ·{" "}
              <Ago time={node.sampledAt} />
            </>
          ) : (
            "not sampled yet"
          )}
        </SampledNode>
      ))}
    </section>
  );
}

function Gap({ nodeName, fault, stale, sampledAt, rowsHeld, truncated }: ClientNode): ReactNode {
  if (!fault && !stale) {
    return (
      <Notice tone="warning" title={`${nodeName} has more than was read: ${describeCuts(truncated)}`}>
        <p>
          The setting <code>clients.max-rows</code> sets the cap.
        </p>
      </Notice>
    );
  }
  const state = fault ? "could not be sampled" : `has not been sampled ${sampledAt ? "lately" : "yet"}`;
  return (
    <Notice tone="warning" title={`${nodeName} ${state}`}>
      <p>
        {fault?.detail}{" "}
        {rowsHeld > 0
          ? "Its clients are from its last sample, and may have gone."
          : "Its clients are not known."}
      </p>
      {fault && <Remedy fault={fault} />}
    </Notice>
  );
}

/** Names each node whose clients are old or missing, with the cause. */
export function ClientGaps({ nodes }: { nodes: ClientNode[] }): ReactNode {
  const gaps = nodes.filter((node) => !isWhole(node));
  return (
    gaps.length > 0 && (
      <Stack gap={8}>
        {gaps.map((node) => (
          <Gap key={node.node} {...node} />
        ))}
      </Stack>
    )
  );
}
