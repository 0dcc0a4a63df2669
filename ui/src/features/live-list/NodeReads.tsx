import { Stack } from "@mantine/core";
import type { ReactNode } from "react";
import type { NodeRead } from "@/api/schema.gen";
import { Answered } from "@/components/Answered";
import { Remedy } from "@/components/Failure";
import { Notice } from "@/components/Notice";
import { formatCount } from "@/format/numbers";
import classes from "./LiveList.module.css";

interface Reading {
  nodes: NodeRead[];
  complete: boolean;
  readAt: string;
}

export function countAnswered(nodes: NodeRead[]): number {
  return nodes.filter(({ fault }) => !fault).length;
}

function describeCap({ rowsRead, rowsTotal }: NodeRead): string {
  return `${formatCount(rowsRead)} of ${formatCount(rowsTotal)}`;
}

/** How many nodes an answer rests on, and how old it is. */
export function ReadLine({ nodes, complete, readAt }: Reading): ReactNode {
  return (
    <span className={classes.line}>
      {!complete && <strong data-tone="warning">Partial: </strong>}
      <Answered count={countAnswered(nodes)} of={nodes.length} noun="node" time={readAt} />
      {nodes.map((node) => node.rowsTotal != null && ` · ${node.nodeName}: ${describeCap(node)}`)}
    </span>
  );
}

/** Names each node whose part is missing from a list of `plural`, with the cause. */
export function ReadGaps({ nodes, plural }: { nodes: NodeRead[]; plural: string }): ReactNode {
  const gaps = nodes.filter(({ fault, capped }) => fault || capped);
  if (gaps.length === 0) return null;
  return (
    <Stack gap={8}>
      {gaps.map(({ node, nodeName, fault, rowsRead }) =>
        fault ? (
          <Notice key={node} tone="warning" title={`The ${plural} of ${nodeName} could not be read`}>
            <p>{fault.detail}</p>
            <Remedy fault={fault} />
          </Notice>
        ) : (
          <Notice key={node} tone="warning" title={`${nodeName} has more ${plural} than were read`}>
            {rowsRead != null && (
              <p>
                Search, order and export cover the first {formatCount(rowsRead)}. The setting{" "}
                <code>live.max-rows</code> sets the cap.
              </p>
            )}
          </Notice>
        ),
      )}
    </Stack>
  );
}
