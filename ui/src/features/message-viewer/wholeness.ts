import type { Message } from "@/api/schema.gen";

/** Read in full, with exact types. Only such a message may be sent again. */
export function isWhole({ channel, bodyTruncated }: Pick<Message, "channel" | "bodyTruncated">): boolean {
  return channel === "core" && !bodyTruncated;
}
