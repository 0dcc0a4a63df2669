import { useMediaQuery } from "@mantine/hooks";
import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { ListFilter } from "lucide-react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { ApiError } from "@/api/client";
import { messagePagesQuery } from "@/api/messages";
import type { ChangeOutcome, Message } from "@/api/schema.gen";
import { Blank } from "@/components/Blank";
import { Remedy } from "@/components/Failure";
import type { ColumnTableHandle } from "@/components/grid/ColumnTable";
import { Loaded } from "@/components/Loaded";
import { MessageActionDialog } from "@/features/changes/MessageActionDialog";
import { useCluster } from "@/features/cluster/clusterContext";
import { SendDialog } from "@/features/message-send/SendDialog";
import { MessagePanel } from "@/features/message-viewer/MessagePanel";
import { useMay } from "@/features/permissions/usePermissions";
import { useTitle } from "@/features/shell/useTitle";
import type { PendingAction } from "./actions";
import { joinPages } from "./listing";
import { MessageDialogs } from "./MessageDialogs";
import { MessageList } from "./MessageList";
import classes from "./Messages.module.css";
import { MessageToolbar } from "./MessageToolbar";
import { MESSAGES_PATH, type MessageView, messageKey } from "./messageView";
import { Unreadable } from "./Unreadable";

/** Below this width an open message covers the list. The style sheet uses the same. */
const NARROW = "(max-width: 68em)";
const CLOSED: MessageView = { open: undefined, sentAt: undefined };

function filterFault(error: unknown): ApiError | undefined {
  const isRefusal =
    error instanceof ApiError && ["invalid-filter", "invalid-request"].includes(error.code ?? "");
  return isRefusal ? error : undefined;
}

export function MessagesScreen(): ReactNode {
  return useMay()("messages.read") ? <Browser /> : <Unreadable />;
}

function Browser(): ReactNode {
  const cluster = useCluster();
  const view = useSearch({ from: MESSAGES_PATH });
  const navigate = useNavigate({ from: MESSAGES_PATH });
  useTitle(`Messages of ${view.name}`, cluster.name);
  const grid = useRef<ColumnTableHandle>(null);
  const [pending, setPending] = useState<PendingAction>();
  const [resending, setResending] = useState<Message>();
  const isNarrow = useMediaQuery(NARROW, false, { getInitialValueInEffect: false });

  const scope = { queue: view.name, node: view.node, filter: view.state ? undefined : view.filter };
  const query = useInfiniteQuery({
    ...messagePagesQuery(cluster.id, { ...scope, state: view.state }),
    placeholderData: keepPreviousData,
  });
  const latest = useMemo(() => joinPages(query.data?.pages ?? []), [query.data]);
  // The last tally stays while another list loads. Its rows do not, since they could be acted on.
  const listing = query.isPlaceholderData ? undefined : latest;
  const refusedFilter = scope.filter ? filterFault(query.error) : undefined;

  const change = (next: MessageView) =>
    navigate({ search: (old: MessageView) => ({ ...old, ...next }), replace: true, resetScroll: false });
  const narrow = (next: MessageView) => change({ ...next, ...CLOSED, tick: undefined });

  async function closeMessage(): Promise<void> {
    const { open } = view;
    await change(CLOSED);
    if (open) grid.current?.focusRow(open);
  }

  function finishAction(outcome: ChangeOutcome | undefined): void {
    const picked = pending && "messages" in pending.pick ? pending.pick.messages : undefined;
    const tookOpenMessage = picked?.some((message) => messageKey(message) === view.open) ?? true;
    if (outcome === "succeeded" && tookOpenMessage) void change(CLOSED);
    setPending(undefined);
  }

  const controls = { view, scope, onNarrow: narrow, onChange: change, onAct: setPending };
  const isCovered = isNarrow && view.open !== undefined;
  return (
    <>
      <div hidden={isCovered}>
        <MessageToolbar
          {...controls}
          listing={latest}
          filterError={refusedFilter?.message}
          reading={query.isFetching}
        />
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
              {(loaded) => <MessageList {...controls} grid={grid} query={query} listing={loaded} />}
            </Loaded>
          )}
        </div>
        {view.open && (
          <MessagePanel
            queue={scope.queue}
            view={view}
            listing={listing}
            isListing={query.isFetching && !listing}
            onOpen={(message) => change({ open: messageKey(message), sentAt: message.sentAt ?? undefined })}
            onAct={setPending}
            onResend={setResending}
            onClose={closeMessage}
          />
        )}
      </div>
      {pending && (
        <MessageActionDialog clusterId={cluster.id} queue={scope.queue} {...pending} onClose={finishAction} />
      )}
      {resending && (
        <SendDialog
          queue={scope.queue}
          node={resending.node}
          original={resending}
          onClose={() => setResending(undefined)}
        />
      )}
      {view.dialog && (
        <MessageDialogs dialog={view.dialog} scope={scope} onClose={() => change({ dialog: undefined })} />
      )}
    </>
  );
}
