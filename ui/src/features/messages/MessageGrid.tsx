import { Checkbox } from "@mantine/core";
import { type ReactNode, type Ref, useRef } from "react";
import type { Message, MessageState } from "@/api/schema.gen";
import { type Column, ColumnTable, type ColumnTableHandle } from "@/components/grid/ColumnTable";
import { useMay } from "@/features/permissions/usePermissions";
import { messageColumns } from "./columns";
import type { Listing } from "./listing";
import { messageKey } from "./messageView";
import { toggleRange } from "./ticks";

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
  const lastToggled = useRef<Message>(undefined);

  function toggle(message: Message, event: Event): void {
    const extendsRange = event instanceof MouseEvent && event.shiftKey;
    onTick(toggleRange(messages, ticked, message, extendsRange ? lastToggled.current : undefined));
    lastToggled.current = message;
  }

  const tick: Column<Message> = {
    label: "Tick",
    kind: "tick",
    width: 50,
    header: (
      <Checkbox
        aria-label="Tick the listed messages"
        checked={ticked.length === messages.length}
        indeterminate={ticked.length > 0 && ticked.length < messages.length}
        onChange={() => onTick(ticked.length > 0 ? [] : messages)}
      />
    ),
    cell: (message, active) => (
      <Checkbox
        aria-label={`Tick message ${message.id} on ${message.nodeName}`}
        checked={ticked.includes(message)}
        onChange={({ nativeEvent }) => toggle(message, nativeEvent)}
        tabIndex={active ? 0 : -1}
      />
    ),
  };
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
