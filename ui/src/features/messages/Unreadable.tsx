import { Button, Group } from "@mantine/core";
import { useNavigate, useSearch } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useCluster } from "@/features/cluster/clusterContext";
import { NeedsPermission } from "@/features/permissions/NeedsPermission";
import { useMay } from "@/features/permissions/usePermissions";
import { useTitle } from "@/features/shell/useTitle";
import { MessageDialogs } from "./MessageDialogs";
import { MESSAGES_PATH, type MessagesDialog, type MessageView } from "./messageView";

/** The Messages tab of someone who may not read messages, but perhaps may send them. */
export function Unreadable(): ReactNode {
  const { name, node, dialog } = useSearch({ from: MESSAGES_PATH });
  const navigate = useNavigate({ from: MESSAGES_PATH });
  useTitle(`Messages of ${name}`, useCluster().name);
  const show = (next?: MessagesDialog) =>
    navigate({ search: (old: MessageView) => ({ ...old, dialog: next }), replace: true });
  const sending = useMay()("messages.send") && (
    <Group gap={8} justify="center">
      <Button onClick={() => show("send")}>Send a message</Button>
      <Button onClick={() => show("import")}>Import a file</Button>
    </Group>
  );
  return (
    <>
      <NeedsPermission permission="messages.read" to="read messages on this cluster" action={sending} />
      {dialog && <MessageDialogs dialog={dialog} scope={{ queue: name, node }} onClose={() => show()} />}
    </>
  );
}
