import { VisuallyHidden } from "@mantine/core";
import { ArrowDownRight, ArrowUpRight } from "lucide-react";
import type { ReactNode } from "react";
import type { QueueRow } from "@/api/schema.gen";
import { Absent, Depth, Figure, Rate } from "@/components/Figures";
import { Status, Tag } from "@/components/Status";
import { countOf, formatRate } from "@/format/numbers";
import classes from "./QueueMarks.module.css";
import { lacksConsumer, netRate } from "./signs";

/** The traits of a queue that are not the usual ones. */
export function QueueTags({ queue }: { queue: QueueRow }): ReactNode {
  return (
    <>
      {queue.paused && <Tag tone="warning">paused</Tag>}
      {queue.routingType === "MULTICAST" && !queue.internal && <Tag>multicast</Tag>}
      {queue.temporary && <Tag>temporary</Tag>}
      {queue.internal && <Tag>internal</Tag>}
    </>
  );
}

interface QueueDepthProps {
  queue: QueueRow;
  /** Not every node answered, so the queue may hold more than this. */
  partial: boolean;
  scale?: number;
}

export function QueueDepth({ queue, ...rest }: QueueDepthProps): ReactNode {
  return (
    <Depth total={queue.messageCount} staleCount={queue.staleMessageCount} stale={queue.stale} {...rest} />
  );
}

/** The number of consumers, flagged when messages wait and there is none. */
export function Consumers({ queue }: { queue: QueueRow }): ReactNode {
  if (lacksConsumer(queue)) return <Status tone="warning">none</Status>;
  return <Figure value={queue.consumerCount} stale={queue.stale} />;
}

/** The same, where there is no room for a column. */
export function ConsumersInWords({ queue }: { queue: QueueRow }): ReactNode {
  if (lacksConsumer(queue)) return <Status tone="warning">no consumer</Status>;
  return (
    <small>
      {countOf(queue.consumerCount, "consumer")}
      {queue.stale && ", stale"}
    </small>
  );
}

/** Whether a queue is growing or draining, and how fast. */
export function Trend({ queue }: { queue: QueueRow }): ReactNode {
  const net = netRate(queue);
  if (net === null) return <Rate value={null} />;
  const scope = queue.stale ? " on the nodes that answer" : "";
  if (net === 0) return <Absent meaning="Steady" />;
  return (
    <span className={classes.trend} data-tone={net > 0 ? "warning" : "ok"}>
      {net > 0 ? <ArrowUpRight size="1.05em" /> : <ArrowDownRight size="1.05em" />}
      <VisuallyHidden>
        {net > 0 ? "Growing" : "Draining"}
        {scope} by{" "}
      </VisuallyHidden>
      <data value={net} data-stale={queue.stale || undefined}>
        {formatRate(Math.abs(net))}/s
      </data>
    </span>
  );
}
