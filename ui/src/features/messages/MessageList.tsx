import { Button } from "@mantine/core";
import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import type { ReactNode, Ref } from "react";
import type { MessageScope } from "@/api/messages";
import type { Message } from "@/api/schema.gen";
import type { ColumnTableHandle } from "@/components/grid/ColumnTable";
import frame from "@/components/grid/GridScreen.module.css";
import { nextPageLoader } from "@/components/grid/nextPageLoader";
import { Notice } from "@/components/Notice";
import { useMay } from "@/features/permissions/usePermissions";
import { Holders } from "./Holders";
import { ListingFooter } from "./ListingFooter";
import { ListingNotices } from "./ListingNotices";
import type { Listing } from "./listing";
import { MessageGrid } from "./MessageGrid";
import classes from "./Messages.module.css";
import type { MessageView } from "./messageView";
import { NoMessages } from "./NoMessages";
import { TickBar } from "./TickBar";
import { readTicks, writeTicks } from "./ticks";

interface MessageListProps {
  grid: Ref<ColumnTableHandle>;
  query: UseInfiniteQueryResult;
  listing: Listing;
  scope: MessageScope;
  view: MessageView;
  onNarrow(change: MessageView): void;
  onChange(change: MessageView): void;
  actions(ticked: Message[]): ReactNode;
}

/** The rows, with all that qualifies them. */
export function MessageList(props: MessageListProps): ReactNode {
  const { grid, query, listing, scope, view, onNarrow, onChange, actions } = props;
  const state = view.state ?? "ready";
  const ticked = useMay()("messages.change") ? readTicks(view.tick, listing.messages) : [];
  return (
    <>
      {state === "inFlight" && listing.holders.length > 0 && !view.open && (
        <Holders holders={listing.holders} />
      )}
      <div className={frame.rows}>
        {listing.messages.length === 0 ? (
          <NoMessages listing={listing} state={state} filtered={Boolean(scope.filter)} onNarrow={onNarrow} />
        ) : (
          <MessageGrid
            ref={grid}
            name={JSON.stringify(["messages", scope, state])}
            state={state}
            listing={listing}
            open={view.open}
            ticked={ticked}
            onTick={(next) => onChange({ tick: writeTicks(next) })}
            hasMore={query.hasNextPage}
            onNearEnd={nextPageLoader(query)}
          />
        )}
      </div>
      {ticked.length > 0 && (
        <TickBar count={ticked.length} onClear={() => onChange({ tick: undefined })}>
          {actions(ticked)}
        </TickBar>
      )}
      <div className={`${frame.cause} ${classes.notices}`}>
        {query.isFetchNextPageError && (
          <Notice
            tone="critical"
            title="The next messages could not be read"
            action={<Button onClick={() => query.fetchNextPage()}>Try again</Button>}
          >
            <p>{query.error.message}</p>
          </Notice>
        )}
        <ListingNotices nodes={listing.nodes} />
      </div>
      <ListingFooter
        listing={listing}
        counted={scope.filter ? undefined : listing.tally?.[state]}
        hasMore={query.hasNextPage}
      />
    </>
  );
}
