import { useQuery } from "@tanstack/react-query";
import { hasStatus } from "@/api/client";
import { messageQuery } from "@/api/messages";
import type { Message } from "@/api/schema.gen";
import { useCluster } from "@/features/cluster/clusterContext";
import { type MessageView, parseMessageKey } from "@/features/messages/messageView";
import { isWhole } from "./wholeness";

export interface OpenMessage {
  /** The most that is known of it. */
  message: Message | undefined;
  isReading: boolean;
  /** It is no longer waiting on this queue. */
  isGone: boolean;
  error: Error | null;
  retry(): void;
}

/** Reads the message that the URL names, unless its row already holds all that a broker would give. */
export function useOpenMessage(
  queue: string,
  view: MessageView,
  row: Message | undefined,
  isListing: boolean,
): OpenMessage {
  const key = parseMessageKey(view.open ?? "");
  const needsRead = key !== undefined && view.state === undefined && !(row && isWhole(row));
  const lookup = { queue, node: key?.node ?? "", id: key?.id ?? "", sentAt: view.sentAt };
  const detail = useQuery({ ...messageQuery(useCluster().id, lookup), enabled: needsRead && !isListing });
  const retry = (): void => void detail.refetch();
  if (!needsRead)
    return { message: row, isReading: !row && isListing, isGone: !row && !isListing, error: null, retry };
  const isGone = hasStatus(detail.error, 404);
  return {
    message: detail.data ?? row,
    isReading: detail.isPending,
    isGone,
    error: isGone ? null : detail.error,
    retry,
  };
}
