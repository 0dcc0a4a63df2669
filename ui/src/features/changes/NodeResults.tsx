import type { ReactNode } from "react";
import type { Leftover, NodeResult } from "@/api/schema.gen";
import { Remedy } from "@/components/Failure";
import { Notice } from "@/components/Notice";
import { StatusOf, Tag } from "@/components/Status";
import { countOf, formatCount } from "@/format/numbers";
import classes from "./BrokerChange.module.css";
import { LEFT_REASONS, NODE_STATUSES } from "./wording";

interface NodeResultsProps {
  nodes: NodeResult[];
  /** Off for a change that touches no message, where a count would only be a row of zeros. */
  counted: boolean;
}

/** Each node's part in a preview or a result. */
export function NodeResults({ nodes, counted }: NodeResultsProps): ReactNode {
  return (
    <ul className={classes.nodes} aria-label="Nodes">
      {nodes.map(({ node, nodeName, status, affectedCount, left, note, fault }) => (
        <li key={node}>
          <span className={classes.nodeName}>{nodeName}</span>
          {left.length > 0 && (
            <Tag tone="warning">{formatCount(left.reduce((sum, { count }) => sum + count, 0))} left out</Tag>
          )}
          {counted && affectedCount != null && status !== "skipped" && (
            <data value={affectedCount}>
              {status === "unknown" && "at least "}
              {countOf(affectedCount, "message")}
            </data>
          )}
          <StatusOf look={NODE_STATUSES[status]} />
          {(note || fault) && (
            <div className={classes.cause}>
              <p>{fault?.detail ?? note}</p>
              {fault && <Remedy fault={fault} />}
            </div>
          )}
        </li>
      ))}
    </ul>
  );
}

/** The selected messages that do not go where they were meant to. */
export function Leftovers({ left, label }: { left: Leftover[]; label: string }): ReactNode {
  return left.map(({ count, reason, detail }) => {
    const messages = `${formatCount(count)} ${LEFT_REASONS[reason]}`;
    const mayBeLost = reason === "notArrived";
    return (
      <Notice
        key={`${reason} ${detail}`}
        tone={mayBeLost ? "critical" : "info"}
        title={mayBeLost || reason === "notFound" ? messages : `${label}: ${messages}`}
      >
        <p>{detail}</p>
      </Notice>
    );
  });
}
