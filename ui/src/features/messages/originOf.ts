import type { Message, Origin } from "@/api/schema.gen";
import { isHoldingQueue } from "@/features/trash/holdingQueues";

/** Where a retry returns a message. The broker's own note names only its last move, which may be from the trash. */
export function originOf(message: Pick<Message, "origin" | "recordedOrigin">): Origin | undefined {
  const origin = message.recordedOrigin ?? message.origin;
  return origin && !isHoldingQueue(origin.queue) ? origin : undefined;
}
