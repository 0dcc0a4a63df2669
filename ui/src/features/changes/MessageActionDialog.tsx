import { type ReactNode, useState } from "react";
import type { MessageAction } from "@/api/messageChanges";
import { countOf } from "@/format/numbers";
import { BrokerChangeDialog, type ChangeEvents } from "./BrokerChangeDialog";
import { MoveTargetForm } from "./MoveTargetForm";
import { type MessagePick, messageChange } from "./messageChange";
import { ACTION_WORDS } from "./wording";

interface MessageActionDialogProps extends ChangeEvents {
  clusterId: string;
  queue: string;
  action: MessageAction;
  /** Read once, so that the selection cannot change under its preview. */
  pick: MessagePick;
  title?: string;
}

function describePick(pick: MessagePick): string {
  if ("messages" in pick) return countOf(pick.messages.length, "message");
  return "filter" in pick ? "matching messages" : "all messages";
}

/** Moves, retries, deletes, expires or purges messages of one queue. */
export function MessageActionDialog(props: MessageActionDialogProps): ReactNode {
  const { clusterId, queue, action, title, onChanged, onClose } = props;
  const [pick] = useState(props.pick);
  const { verb } = ACTION_WORDS[action];
  const changeTo = (target?: string) => messageChange(clusterId, { action, queue, pick, target });
  const dialog = {
    title: title ?? (action === "purge" ? `Purge ${queue}` : `${verb} ${describePick(pick)}`),
    subject: queue,
    confirmLabel: verb,
    destructive: action === "delete" || action === "purge",
    filter: "filter" in pick ? pick.filter : undefined,
    onChanged,
    onClose,
  };
  if (action !== "move") return <BrokerChangeDialog {...dialog} change={changeTo()} />;
  return (
    <BrokerChangeDialog
      {...dialog}
      form={(review) => (
        <MoveTargetForm
          clusterId={clusterId}
          source={queue}
          onSubmit={(target) => review(changeTo(target))}
          onCancel={() => onClose()}
        />
      )}
    />
  );
}
