import { Layers, Radio, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { Message, QueueKey, Sighting } from "@/api/schema.gen";
import { ErrorNotice } from "@/components/Failure";
import { Notice } from "@/components/Notice";
import { CapturedInspector } from "@/features/captures/CapturedInspector";
import { captureLocation } from "@/features/captures/captureView";
import { Inspector } from "@/features/client-lists/Inspector";
import { useCluster } from "@/features/cluster/clusterContext";
import { MessageDetails } from "@/features/message-viewer/MessageDetails";
import { useOpenMessage } from "@/features/message-viewer/useOpenMessage";
import { messagesLocation } from "@/features/messages/MessagesLink";
import { type MessageView, messageKey } from "@/features/messages/messageView";
import { LinkButton } from "@/features/shell/LinkButton";
import { trashIdOf } from "@/features/trash/holdingQueues";
import { trashLocation } from "@/features/trash/trashView";

function Queued({
  queue,
  message,
  onClose,
}: {
  queue: QueueKey;
  message: Message;
  onClose(): void;
}): ReactNode {
  const view: MessageView = {
    state: message.state === "ready" ? undefined : message.state,
    open: messageKey(message),
    sentAt: message.sentAt ?? undefined,
  };
  const open = useOpenMessage(queue.name, view, message, false);
  const clusterId = useCluster().id;
  const trashId = trashIdOf(queue.name);
  return (
    <Inspector
      label="Message"
      title={`Message ${message.id}`}
      note={<span>on {message.nodeName}</span>}
      onClose={onClose}
      actions={
        trashId ? (
          <LinkButton icon={Trash2} {...trashLocation(clusterId, trashId, { ...view, node: message.node })}>
            Open in the trash
          </LinkButton>
        ) : (
          <LinkButton icon={Layers} {...messagesLocation(clusterId, queue, view)}>
            Open in its queue
          </LinkButton>
        )
      }
    >
      {open.isGone && (
        <Notice tone="warning" title="It has left this queue since the search. This is how it was read." />
      )}
      <ErrorNotice error={open.error} />
      <MessageDetails message={open.message ?? message} holder={undefined} isReading={open.isReading} />
    </Inspector>
  );
}

/** The message, as it was seen in one place. */
export function SightingInspector({ sighting, onClose }: { sighting: Sighting; onClose(): void }): ReactNode {
  const clusterId = useCluster().id;
  const { queue, captureId, capturedId, message } = sighting;
  if (!captureId || !capturedId) return queue && <Queued queue={queue} message={message} onClose={onClose} />;
  const link = (
    <LinkButton icon={Radio} {...captureLocation(clusterId, captureId)} search={{ open: capturedId }}>
      Open in its capture
    </LinkButton>
  );
  return <CapturedInspector captureId={captureId} id={capturedId} link={link} onClose={onClose} />;
}
