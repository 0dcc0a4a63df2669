import { ActionIcon } from "@mantine/core";
import { Ellipsis } from "lucide-react";
import type { ReactNode } from "react";
import { ActionMenu, type MenuAction } from "./ActionMenu";

/** A row's lesser actions. */
export function MoreMenu({ subject, actions }: { subject: string; actions: MenuAction[] }): ReactNode {
  return (
    <ActionMenu actions={actions}>
      <ActionIcon size={30} aria-label={`More actions for ${subject}`}>
        <Ellipsis size={16} />
      </ActionIcon>
    </ActionMenu>
  );
}
