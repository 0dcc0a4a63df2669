import type { ReactNode } from "react";
import type { MessageScope } from "@/api/messages";
import { ImportDialog } from "@/features/message-send/ImportDialog";
import { SendDialog } from "@/features/message-send/SendDialog";
import { useMay } from "@/features/permissions/usePermissions";
import { MessageExport } from "./MessageExport";
import type { MessagesDialog } from "./messageView";

interface MessageDialogsProps {
  dialog: MessagesDialog;
  scope: MessageScope;
  onClose(): void;
}

/** The dialogs that a link or the palette can open. */
export function MessageDialogs({ dialog, scope, onClose }: MessageDialogsProps): ReactNode {
  const { queue, node } = scope;
  const destination = { queue, node, onClose };
  if (!useMay()(dialog === "export" ? "messages.read" : "messages.send")) return null;
  switch (dialog) {
    case "send":
      return <SendDialog {...destination} />;
    case "import":
      return <ImportDialog {...destination} />;
    case "export":
      return <MessageExport scope={scope} onClose={onClose} />;
  }
}
