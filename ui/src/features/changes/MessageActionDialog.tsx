import { type ReactNode, useState } from "react";
import { readableFilter } from "@/features/trash/holdingQueues";
import { countOf } from "@/format/numbers";
import { BrokerChangeDialog, type ChangeEvents } from "./BrokerChangeDialog";
import { MoveTargetForm } from "./MoveTargetForm";
import { CANARY, type Manner, useDisposal, usePacing } from "./manners";
import { type MessageIntent, type MessagePick, messageChange, messageRun } from "./messageChange";
import { ACTION_WORDS } from "./wording";

interface MessageActionDialogProps extends ChangeEvents {
  clusterId: string;
  queue: string;
  action: MessageIntent;
  /** Read once, so that the selection cannot change under its preview. */
  pick: MessagePick;
  title?: string;
}

function describePick(pick: MessagePick): string {
  if ("messages" in pick) return countOf(pick.messages.length, "message");
  return "filter" in pick ? "matching messages" : "all messages";
}

/** Moves, retries, replays, deletes, expires or purges messages of one queue. */
export function MessageActionDialog(props: MessageActionDialogProps): ReactNode {
  const { clusterId, queue, action, title, onChanged, onClose } = props;
  const [pick] = useState(props.pick);
  const [target, setTarget] = useState<string>();
  const { verb } = ACTION_WORDS[action];
  const request = { queue, pick, target };
  const ticked = "messages" in pick ? pick.messages : [];

  const isScheduled = ticked.some(({ state }) => state === "scheduled");
  const disposal = useDisposal(verb, isScheduled ? undefined : messageRun(clusterId, "park", request));
  const pacing = usePacing((pace) =>
    messageRun(clusterId, action === "move" ? action : "retry", request, pace),
  );
  // Ticks on several nodes would need a run for each, and a queue has only one at a time.
  const paceable = new Set(ticked.map(({ node }) => node)).size > 1 ? {} : pacing;
  const manners: Record<MessageIntent, Manner> = {
    delete: disposal,
    purge: disposal,
    move: paceable,
    retry: paceable,
    replay: CANARY,
    expire: {},
  };

  const dialog = {
    title: title ?? (action === "purge" ? `Purge ${queue}` : `${verb} ${describePick(pick)}`),
    subject: queue,
    confirmLabel: verb,
    destructive: action === "delete" || action === "purge",
    filter: "filter" in pick ? readableFilter(pick.filter) : undefined,
    onChanged,
    onClose,
    ...manners[action],
  };
  if (action === "replay")
    return <BrokerChangeDialog {...dialog} change={messageRun(clusterId, action, request)} />;
  if (action !== "move")
    return <BrokerChangeDialog {...dialog} change={messageChange(clusterId, action, request)} />;
  return (
    <BrokerChangeDialog
      {...dialog}
      form={(review) => (
        <MoveTargetForm
          clusterId={clusterId}
          source={queue}
          onSubmit={(chosen) => {
            setTarget(chosen);
            review(messageChange(clusterId, action, { ...request, target: chosen }));
          }}
          onCancel={() => onClose()}
        />
      )}
    />
  );
}
