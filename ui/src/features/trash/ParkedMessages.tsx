import { Button, Group } from "@mantine/core";
import { Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { refreshMessages } from "@/api/messages";
import type { Message, TrashEntry } from "@/api/schema.gen";
import frame from "@/components/grid/GridScreen.module.css";
import { Segments } from "@/components/Segments";
import { ReadAgainButton } from "@/features/live-list/ReadAgainButton";
import { MessageBrowser } from "@/features/messages/MessageBrowser";
import { CLOSED, type MessageView } from "@/features/messages/messageView";
import { NeedsPermission } from "@/features/permissions/NeedsPermission";
import { useMay } from "@/features/permissions/usePermissions";
import { formatCount } from "@/format/numbers";
import type { ViewControls } from "@/routes/useView";
import { EntryFacts, EntryFaults } from "./EntryParts";
import classes from "./Trash.module.css";
import type { TrashRequest } from "./TrashDialog";

interface ParkedMessagesProps extends ViewControls<MessageView> {
  entry: TrashEntry;
  onRequest(request: TrashRequest): void;
}

/** One node's part at a time, since each node has a holding queue of its own. */
export function ParkedMessages({ entry, view, onChange, onRequest }: ParkedMessagesProps): ReactNode {
  const may = useMay();
  const { holders } = entry;
  const holder =
    holders.find(({ node }) => node === view.node) ??
    holders.find(({ messageCount }) => messageCount > 0) ??
    holders[0];
  if (!may("messages.read"))
    return <NeedsPermission permission="messages.read" to="read messages on this cluster" />;
  if (!holder) return null;
  const { node, queue } = holder;

  function restoring(messages: Message[]): ReactNode {
    const picked = { node, ids: messages.map(({ id }) => id) };
    const disabled = entry.state !== "parked";
    return (
      <Group gap={6} ml="auto">
        <Button
          leftSection={<Undo2 size={14} />}
          disabled={disabled}
          onClick={() => onRequest({ entry, action: "restore", picked })}
        >
          Restore
        </Button>
        <Button disabled={disabled} onClick={() => onRequest({ entry, action: "restoreElsewhere", picked })}>
          Restore to…
        </Button>
      </Group>
    );
  }

  return (
    <MessageBrowser
      scope={{ queue, node }}
      view={{ open: view.open, sentAt: view.sentAt, tick: view.tick }}
      onChange={onChange}
      tickActions={restoring}
      openActions={(message, isGone) => !isGone && may("messages.change") && restoring([message])}
      toolbar={({ reading }) => (
        <div className={frame.toolbar}>
          {holders.length > 1 && (
            <Segments
              label="Node"
              options={holders.map((each) => [
                each.node,
                `${formatCount(each.messageCount)} on ${each.nodeName}`,
              ])}
              value={node}
              onChange={(next) => onChange({ ...CLOSED, node: next, tick: undefined })}
            />
          )}
          <p className={classes.facts}>
            <EntryFacts entry={entry} />
          </p>
          <div className={frame.actions}>
            <ReadAgainButton busy={reading} onClick={refreshMessages} />
          </div>
          <div className={classes.faults}>
            <EntryFaults entry={entry} />
          </div>
        </div>
      )}
    />
  );
}
