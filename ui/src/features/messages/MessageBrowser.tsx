import { useMediaQuery } from "@mantine/hooks";
import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { ListFilter } from "lucide-react";
import { type ReactNode, useMemo, useRef } from "react";
import { ApiError } from "@/api/client";
import { type MessageScope, messagePagesQuery } from "@/api/messages";
import type { Message } from "@/api/schema.gen";
import { Blank } from "@/components/Blank";
import { Remedy } from "@/components/Failure";
import type { ColumnTableHandle } from "@/components/grid/ColumnTable";
import { Loaded } from "@/components/Loaded";
import { useCluster } from "@/features/cluster/clusterContext";
import { MessagePanel } from "@/features/message-viewer/MessagePanel";
import type { ViewControls } from "@/routes/useView";
import { joinPages, type Listing } from "./listing";
import { MessageList } from "./MessageList";
import classes from "./Messages.module.css";
import { CLOSED, type MessageView, messageKey } from "./messageView";

/** Below this width an open message covers the list. The style sheet uses the same. */
const NARROW = "(max-width: 68em)";

function filterFault(error: unknown): ApiError | undefined {
  const isRefusal =
    error instanceof ApiError && ["invalid-filter", "invalid-request"].includes(error.code ?? "");
  return isRefusal ? error : undefined;
}

interface ToolbarState {
  listing: Listing | undefined;
  filterError: string | undefined;
  reading: boolean;
  onNarrow(change: MessageView): void;
}

interface MessageBrowserProps extends ViewControls<MessageView> {
  scope: MessageScope;
  toolbar(state: ToolbarState): ReactNode;
  tickActions(ticked: Message[]): ReactNode;
  openActions(message: Message, isGone: boolean): ReactNode;
}

/** A queue's messages beside the one that is open. What can be done with them is up to the screen. */
export function MessageBrowser(props: MessageBrowserProps): ReactNode {
  const { scope, view, onChange, toolbar, tickActions, openActions } = props;
  const grid = useRef<ColumnTableHandle>(null);
  const isNarrow = useMediaQuery(NARROW, false, { getInitialValueInEffect: false });
  const query = useInfiniteQuery({
    ...messagePagesQuery(useCluster().id, { ...scope, state: view.state }),
    placeholderData: keepPreviousData,
  });
  const latest = useMemo(() => joinPages(query.data?.pages ?? []), [query.data]);
  // The last tally stays while another list loads. Its rows do not, since they could be acted on.
  const listing = query.isPlaceholderData ? undefined : latest;
  const refusedFilter = scope.filter ? filterFault(query.error) : undefined;
  const onNarrow = (next: MessageView) => onChange({ ...next, ...CLOSED, tick: undefined });

  async function closeMessage(): Promise<void> {
    const { open } = view;
    await onChange(CLOSED);
    if (open) grid.current?.focusRow(open);
  }

  const list = { grid, query, scope, view, onNarrow, onChange, actions: tickActions };
  const isCovered = isNarrow && view.open !== undefined;
  return (
    <>
      <div hidden={isCovered}>
        {toolbar({
          listing: latest,
          filterError: refusedFilter?.message,
          reading: query.isFetching,
          onNarrow,
        })}
      </div>
      <div className={classes.split}>
        <div className={classes.list} inert={isCovered}>
          {refusedFilter ? (
            <Blank icon={ListFilter} tone="warning" title="This selector is not valid">
              <Remedy fault={refusedFilter.explanation} />
            </Blank>
          ) : (
            <Loaded
              query={{ data: listing, error: query.error, refetch: query.refetch }}
              subject="the messages"
            >
              {(loaded) => <MessageList {...list} listing={loaded} />}
            </Loaded>
          )}
        </div>
        {view.open && (
          <MessagePanel
            queue={scope.queue}
            view={view}
            listing={listing}
            isListing={query.isFetching && !listing}
            actions={openActions}
            onOpen={(message) => onChange({ open: messageKey(message), sentAt: message.sentAt ?? undefined })}
            onClose={closeMessage}
          />
        )}
      </div>
    </>
  );
}
