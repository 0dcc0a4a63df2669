import { Button } from "@mantine/core";
import { Download, ListChecks, Upload } from "lucide-react";
import type { ReactNode } from "react";
import type { MessageAction } from "@/api/messageChanges";
import type { MessageScope } from "@/api/messages";
import { ActionMenu, type MenuAction } from "@/components/ActionMenu";
import { ACTION_WORDS } from "@/features/changes/wording";
import { useMay } from "@/features/permissions/usePermissions";
import { ACTION_ICONS, type PendingAction } from "./actions";
import type { MessagesDialog } from "./messageView";

interface BulkMenuProps {
  scope: MessageScope;
  nodeName: string | undefined;
  /** The list shows messages in flight or scheduled, which no change can single out. */
  showsOtherState: boolean;
  onAct(pending: PendingAction): void;
  onDialog(dialog: MessagesDialog): void;
}

/** Acts on everything that the selector matches, listed so far or not. */
export function BulkMenu({ scope, nodeName, showsOtherState, onAct, onDialog }: BulkMenuProps): ReactNode {
  const may = useMay();
  const { node, filter } = scope;
  const pick = filter ? { filter, node } : { all: true as const, node };
  const which = `${filter ? "all matches" : "all"}${nodeName ? ` on ${nodeName}` : ""}`;
  const change = (action: MessageAction): MenuAction => ({
    label: `${ACTION_WORDS[action].verb} ${which}${showsOtherState ? ", ready ones too" : ""}`,
    icon: ACTION_ICONS[action],
    run: () => onAct({ action, pick }),
  });
  const actions: MenuAction[] = [
    {
      label: `Export ${which}${showsOtherState ? " that are ready" : ""}`,
      icon: Download,
      run: () => onDialog("export"),
    },
  ];
  if (may("messages.send"))
    actions.push({ label: "Import a file", icon: Upload, run: () => onDialog("import") });
  if (may("messages.change")) {
    actions.push(...(["retry", "move", "expire"] as const).map(change), {
      ...change(filter ? "delete" : "purge"),
      destructive: true,
    });
  }
  return (
    <ActionMenu actions={actions}>
      <Button leftSection={<ListChecks size={14} />}>Bulk</Button>
    </ActionMenu>
  );
}
