import { Button } from "@mantine/core";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { ArrowUp } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { ColumnTableHandle } from "@/components/grid/ColumnTable";
import frame from "@/components/grid/GridScreen.module.css";
import { Loaded } from "@/components/Loaded";
import { useCluster } from "@/features/cluster/clusterContext";
import { useTitle } from "@/features/shell/useTitle";
import { formatCount } from "@/format/numbers";
import { EventDialog } from "./EventDialog";
import { EventExport } from "./EventExport";
import { EventFooter } from "./EventFooter";
import { EventNotices } from "./EventNotices";
import classes from "./Events.module.css";
import { EventTable } from "./EventTable";
import { EventToolbar } from "./EventToolbar";
import { criteriaOf, type EventView, isFiltered } from "./eventView";
import { NoEvents } from "./NoEvents";
import { useEventFeed } from "./useEventFeed";

const from = "/clusters/$clusterId/events";

export function EventsScreen(): ReactNode {
  const cluster = useCluster();
  useTitle("Events", cluster.name);
  const view = useSearch({ from });
  const navigate = useNavigate({ from });
  const change = (next: EventView) =>
    navigate({ search: (old: EventView) => ({ ...old, ...next }), replace: true, resetScroll: false });
  const clear = () => navigate({ search: { paused: view.paused }, replace: true });
  const [exporting, setExporting] = useState(false);
  const table = useRef<ColumnTableHandle>(null);

  const listing = JSON.stringify(["events", cluster.id, criteriaOf(view)]);
  const [scrolledListing, setScrolledListing] = useState<string>();
  if (scrolledListing && scrolledListing !== listing) setScrolledListing(undefined);
  const scrolled = scrolledListing === listing;
  const feed = useEventFeed(cluster.id, view, scrolled || Boolean(view.event));
  const { query, events, newCount, uncounted } = feed;
  const nodes = feed.status?.nodes ?? [];

  function showNewest(): void {
    flushSync(() => setScrolledListing(undefined));
    table.current?.focusFirstRow();
  }

  return (
    <>
      <EventToolbar
        view={view}
        nodes={nodes}
        onChange={change}
        onClear={clear}
        onLeaveDown={() => table.current?.focusFirstRow()}
        onExport={events.length > 0 ? () => setExporting(true) : undefined}
      />
      <Loaded query={query} subject="the events">
        {() => (
          <>
            <div
              className={`${frame.rows} ${classes.rows}`}
              aria-busy={query.isPlaceholderData}
              onScrollCapture={({ target }) =>
                setScrolledListing((target as Element).scrollTop > 0 ? listing : undefined)
              }
            >
              {scrolled && (newCount > 0 || uncounted) && (
                <Button
                  className={classes.newer}
                  variant="filled"
                  radius="xl"
                  leftSection={<ArrowUp size={14} />}
                  onClick={showNewest}
                >
                  {newCount > 0 ? `${formatCount(newCount)}${uncounted ? "+" : ""} new` : "Show the newest"}
                </Button>
              )}
              {events.length === 0 ? (
                <NoEvents feed={feed} filtered={isFiltered(view)} onClear={clear} />
              ) : (
                <EventTable
                  ref={table}
                  listing={listing}
                  items={events}
                  nodes={nodes}
                  complete={!query.hasNextPage}
                  onNearEnd={feed.loadOlder}
                />
              )}
            </div>
            <EventNotices feed={feed} />
            <EventFooter feed={feed} paused={Boolean(view.paused)} />
            {view.event && <EventDialog id={view.event} feed={feed} onChange={change} />}
          </>
        )}
      </Loaded>
      {exporting && <EventExport criteria={criteriaOf(view)} onClose={() => setExporting(false)} />}
    </>
  );
}
