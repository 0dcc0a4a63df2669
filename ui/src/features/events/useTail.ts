import { useEffect, useEffectEvent, useState } from "react";
import { type EventCriteria, eventStatusQuery } from "@/api/events";
import { queryClient } from "@/api/queryClient";
import type { EventPage } from "@/api/schema.gen";
import { serverNow } from "@/api/serverClock";
import { gapOf } from "./eventTypes";
import { followEvents } from "./followEvents";
import { matcherOf } from "./matches";
import { type Arrival, extend, type Tail, tailAfter } from "./tail";

/**
 * The events after `page` that match. Another page starts another tail. While it is not `following` there
 * is no stream, and it later goes on from where it stopped.
 */
export function useTail(
  clusterId: string,
  criteria: EventCriteria,
  page: EventPage | undefined,
  following: boolean,
): { tail: Tail; broken: boolean } {
  const start = () => ({ page, tail: tailAfter(page?.lastId ?? 0) });
  const [stored, setStored] = useState(start);
  const [failures, setFailures] = useState(0);
  if (stored.page !== page) setStored(start);

  const lastId = useEffectEvent(() => stored.tail.lastId);
  const matcher = useEffectEvent((from: EventPage) => matcherOf(criteria, from.nodes, serverNow()));
  useEffect(() => {
    if (!page || !following) return;
    const matches = matcher(page);
    function onArrivals(arrivals: Arrival[]): void {
      setStored((old) => (old.page === page ? { page, tail: extend(old.tail, arrivals, matches) } : old));
      if (arrivals.some((arrival) => "type" in arrival && gapOf(arrival))) {
        void queryClient.invalidateQueries(eventStatusQuery(clusterId), { cancelRefetch: false });
      }
    }
    return followEvents(clusterId, lastId(), { onArrivals, onFailures: setFailures });
  }, [clusterId, page, following]);

  return { tail: stored.tail, broken: failures > 0 };
}
