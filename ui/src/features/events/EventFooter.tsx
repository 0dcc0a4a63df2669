import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { EventPage, NodeEvents } from "@/api/schema.gen";
import frame from "@/components/grid/GridScreen.module.css";
import { StatusIcon } from "@/components/Status";
import { useCluster } from "@/features/cluster/clusterContext";
import { useOutdated } from "@/features/live/useOutdated";
import coverage from "@/features/queues/CoverageLine.module.css";
import { countOf, formatCount } from "@/format/numbers";
import { formatInstant, formatMoment } from "@/format/time";
import classes from "./Events.module.css";
import { GAPS } from "./eventTypes";
import type { EventFeed } from "./useEventFeed";

function NodeState({ node, nodeName, listeningSince, fault }: NodeEvents): ReactNode {
  return (
    <Link
      to="/clusters/$clusterId/topology"
      params={{ clusterId: useCluster().id }}
      search={{ node }}
      data-tone={fault ? "warning" : undefined}
      title={listeningSince ? `Listening since ${formatInstant(listeningSince)}` : fault?.detail}
    >
      <StatusIcon tone={listeningSince ? "ok" : fault ? "warning" : "unknown"} size={12} />
      <span>
        <b>{nodeName}</b>{" "}
        {listeningSince ? `since ${formatMoment(listeningSince)}` : fault ? "not heard" : "not tried yet"}
      </span>
    </Link>
  );
}

/** Which nodes are heard, those in trouble first, and what has been missed. */
function Listening({ nodes, outageCount, droppedCount, retentionHours }: EventPage): ReactNode {
  const heard = nodes.filter(({ listeningSince }) => listeningSince).length;
  const caveat = useOutdated() ? "Out of date: " : "";
  const losses = [
    outageCount > 0 && countOf(outageCount, "outage"),
    droppedCount > 0 && `${formatCount(droppedCount)} dropped`,
  ].filter(Boolean);
  return (
    <section className={coverage.line} aria-label="Subscriptions">
      <strong data-tone={caveat || heard < nodes.length ? "warning" : undefined}>
        {caveat}Listening to {heard} of {countOf(nodes.length, "node")}
      </strong>
      {nodes
        .toSorted((a, b) => Number(!a.fault) - Number(!b.fault))
        .map((node) => (
          <NodeState key={node.node} {...node} />
        ))}
      {losses.length > 0 && (
        <Link
          from="/clusters/$clusterId/events"
          search={{ type: GAPS }}
          title="Since the cluster was added. Shows where events are missing"
        >
          <b>{losses.join(", ")}</b>
        </Link>
      )}
      <span>Kept for {countOf(retentionHours, "hour")}</span>
    </section>
  );
}

export function EventFooter({ feed, paused }: { feed: EventFeed; paused: boolean }): ReactNode {
  const { status, events, broken, query } = feed;
  return (
    <div className={frame.footer}>
      {status && <Listening {...status} />}
      <span className={classes.count}>
        {countOf(events.length, "event")}
        {query.hasNextPage && " so far"}
      </span>
      <span role="status" className={classes.tail} data-tone={paused || broken ? "warning" : undefined}>
        {paused ? "Paused" : broken ? "Reconnecting…" : "Following"}
      </span>
    </div>
  );
}
