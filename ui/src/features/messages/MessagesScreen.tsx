import { Button } from "@mantine/core";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import type { ChangeOutcome, Message } from "@/api/schema.gen";
import { MessageActionDialog } from "@/features/changes/MessageActionDialog";
import { useCluster } from "@/features/cluster/clusterContext";
import { SendDialog } from "@/features/message-send/SendDialog";
import { isWhole } from "@/features/message-viewer/wholeness";
import { useMay } from "@/features/permissions/usePermissions";
import { useTitle } from "@/features/shell/useTitle";
import { ActionButtons } from "./ActionButtons";
import type { PendingAction } from "./actions";
import { MessageBrowser } from "./MessageBrowser";
import { MessageDialogs } from "./MessageDialogs";
import { MessageToolbar } from "./MessageToolbar";
import { CLOSED, MESSAGES_PATH, type MessageView, messageKey } from "./messageView";
import { Unreadable } from "./Unreadable";

export function MessagesScreen(): ReactNode {
  return useMay()("messages.read") ? <Readable /> : <Unreadable />;
}

function Readable(): ReactNode {
  const cluster = useCluster();
  const may = useMay();
  const view = useSearch({ from: MESSAGES_PATH });
  const navigate = useNavigate({ from: MESSAGES_PATH });
  useTitle(`Messages of ${view.name}`, cluster.name);
  const [pending, setPending] = useState<PendingAction>();
  const [resending, setResending] = useState<Message>();

  const scope = { queue: view.name, node: view.node, filter: view.state ? undefined : view.filter };
  const change = (next: MessageView) =>
    navigate({ search: (old: MessageView) => ({ ...old, ...next }), replace: true, resetScroll: false });

  function finishAction(outcome: ChangeOutcome | undefined): void {
    const picked = pending && "messages" in pending.pick ? pending.pick.messages : undefined;
    const tookOpenMessage = picked?.some((message) => messageKey(message) === view.open) ?? true;
    if (outcome === "succeeded" && tookOpenMessage) void change(CLOSED);
    setPending(undefined);
  }

  function openActions(message: Message, isGone: boolean): ReactNode {
    if (message.state === "inFlight" || !(may("messages.send") || may("messages.change"))) return null;
    return (
      <>
        {message.state === "ready" && may("messages.send") && (
          <Button px={{ base: 6, sm: 14 }} disabled={!isWhole(message)} onClick={() => setResending(message)}>
            Edit and resend
          </Button>
        )}
        {!isGone && may("messages.change") && <ActionButtons messages={[message]} onAct={setPending} />}
      </>
    );
  }

  const controls = { view, scope, onChange: change };
  return (
    <>
      <MessageBrowser
        {...controls}
        toolbar={(state) => <MessageToolbar {...controls} {...state} onAct={setPending} />}
        tickActions={(ticked) => <ActionButtons messages={ticked} onAct={setPending} />}
        openActions={openActions}
      />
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
