import { useDocumentVisibility } from "@mantine/hooks";
import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useMemo, useState } from "react";
import { eventPagesQuery, eventStatusQuery, rereadEvents } from "@/api/events";
import { nextPageLoader } from "@/components/grid/nextPageLoader";
import { isWithdrawn } from "@/components/Loaded";
import { criteriaOf, type EventView } from "./eventView";
import { isBehind } from "./tail";
import { useTail } from "./useTail";

/** Under a flood that the tail cannot follow, the screen reads the newest page at this pace instead. */
const REREAD_MS = 1000;
/** How many pages are read to find the event that a link names. */
const MAX_PAGES_SOUGHT = 5;

export type EventFeed = ReturnType<typeof useEventFeed>;

/** The stored events under the live tail. While it is `held`, nothing is added above the rows or taken from them. */
export function useEventFeed(clusterId: string, view: EventView, held: boolean) {
  const criteria = criteriaOf(view);
  const query = useInfiniteQuery({
    ...eventPagesQuery(clusterId, criteria),
    placeholderData: keepPreviousData,
  });
  const pages = query.data?.pages;
  const newest = pages?.[0];
  const status = useQuery(eventStatusQuery(clusterId)).data ?? newest;

  const visible = useDocumentVisibility() === "visible";
  const following = visible && !view.paused && !query.isPlaceholderData && !isWithdrawn(query.error);
  const { tail, broken } = useTail(clusterId, criteria, newest, following);

  const [shown, setShown] = useState({ newest, events: tail.events });
  if (shown.events !== tail.events && (!held || shown.newest !== newest || tail.events.length === 0)) {
    setShown({ newest, events: tail.events });
  }
  const events = useMemo(
    () => [...shown.events, ...(pages?.flatMap((page) => page.items) ?? [])],
    [shown.events, pages],
  );

  // With no stream, as behind a proxy that buffers it, the status still tells of new events.
  const unheard = broken && (status?.lastId ?? 0) > tail.lastId;
  const mustReread = (isBehind(tail) || unheard) && following && !held && !query.isFetching && !query.isError;
  const [skipped, setSkipped] = useState(0);
  const reread = useEffectEvent(() => {
    if (tail.missed > 0) setSkipped(tail.missed);
    rereadEvents(clusterId, criteria);
  });
  useEffect(() => {
    if (!mustReread) return;
    const timer = setTimeout(reread, query.dataUpdatedAt + REREAD_MS - Date.now());
    return () => clearTimeout(timer);
  }, [mustReread, query.dataUpdatedAt]);

  const loadOlder = query.isFetching ? undefined : nextPageLoader(query);
  const isOlder = Number(view.event) < (events.at(-1)?.id ?? 0) && (pages?.length ?? 0) < MAX_PAGES_SOUGHT;
  // A page can be empty and still have a cursor, and then there is no row to scroll past.
  const seeking = query.hasNextPage && (events.length === 0 || isOlder);
  useEffect(() => {
    if (seeking) loadOlder?.();
  }, [seeking, loadOlder]);

  return {
    query,
    status,
    events,
    loadOlder,
    seeking,
    broken,
    /** Events that match, and wait above the rows. */
    newCount: tail.events.length - shown.events.length + tail.unkept,
    /** There may be more than `newCount`. */
    uncounted: tail.missed > 0 || unheard,
    /** How many the stream skipped, when that last made us read the list again. */
    skipped,
    dismissSkipped: () => setSkipped(0),
  };
}
