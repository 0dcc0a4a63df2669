import type { ReactNode } from "react";
import type { Message } from "@/api/schema.gen";
import { Fact, Facts } from "@/components/Facts";
import { CHANNEL_NAMES, holderName, type NodeHolder } from "@/features/messages/listing";
import { originOf } from "@/features/messages/originOf";
import { isHoldingQueue } from "@/features/trash/holdingQueues";
import { formatBytes } from "@/format/numbers";
import { formatInstant } from "@/format/time";

const yesOrNo = (flag: boolean): string => (flag ? "Yes" : "No");

/** A message's headers. One that is not set is left out. */
export function MessageFacts({
  message,
  holder,
}: {
  message: Message;
  holder: NodeHolder | undefined;
}): ReactNode {
  const origin = originOf(message);
  const { sentAt, scheduledAt, expiresAt, redelivered, sizeBytes, userId } = message;
  const facts: Record<string, ReactNode> = {
    "Held by": holder && holderName(holder),
    Sent: sentAt && formatInstant(sentAt),
    Due: scheduledAt && formatInstant(scheduledAt),
    Expires: expiresAt ? formatInstant(expiresAt) : "Never",
    "Original queue": origin?.queue,
    "Original address": origin?.address,
    Address: isHoldingQueue(message.address ?? "") ? "The trash" : message.address,
    Priority: String(message.priority),
    Durable: yesOrNo(message.durable),
    Redelivered: redelivered != null && yesOrNo(redelivered),
    "Producer's id": userId && <code>{userId}</code>,
    "Stored as": message.protocol,
    "Stored size": sizeBytes != null && formatBytes(sizeBytes),
    "Read over": CHANNEL_NAMES[message.channel],
  };
  return (
    <Facts>
      {Object.entries(facts)
        .filter(([, value]) => value)
        .map(([label, value]) => (
          <Fact key={label} label={label}>
            {value}
          </Fact>
        ))}
    </Facts>
  );
}
