import type { ReactNode, Ref } from "react";
import type { Message, MessageState } from "@/api/schema.gen";
import { ColumnTable, type ColumnTableHandle } from "@/components/grid/ColumnTable";
import { useMay } from "@/features/permissions/usePermissions";
import { messageColumns } from "./columns";
import type { Listing } from "./listing";
import { messageKey } from "./messageView";
import { useTickColumn } from "./useTickColumn";

interface MessageGridProps {
  ref: Ref<ColumnTableHandle>;
  /** Names what is listed. Another name starts at the top. */
  name: string;
  state: MessageState;
  listing: Listing;
  /** The key of the message that is open. */
  open: string | undefined;
  ticked: Message[];
  onTick(ticked: Message[]): void;
  hasMore: boolean;
  onNearEnd?: () => unknown;
}

export function MessageGrid(props: MessageGridProps): ReactNode {
  const { ref, name, state, listing, open, ticked, onTick, hasMore, onNearEnd } = props;
  const { messages } = listing;
  const tick = useTickColumn(messages, ticked, onTick, ({ id, nodeName }) => `${id} on ${nodeName}`);
  // A message in flight belongs to its consumer, and no change can reach it.
  const tickable = useMay()("messages.change") && state !== "inFlight";
  const leading = tickable ? [tick] : [];
  const { wide, phone } = messageColumns(state, listing, open, tickable);
  return (
    <ColumnTable
      ref={ref}
      label="Messages"
      listing={name}
      items={messages}
      idOf={messageKey}
      columns={[...leading, ...wide]}
      phoneColumns={[...leading, ...phone]}
      complete={!hasMore}
      onNearEnd={onNearEnd}
    />
  );
}
