import { Button, Loader } from "@mantine/core";
import { RefreshCw, Send } from "lucide-react";
import type { ReactNode } from "react";
import { type MessageScope, refreshMessages } from "@/api/messages";
import type { MessageState } from "@/api/schema.gen";
import { Figure } from "@/components/Figures";
import frame from "@/components/grid/GridScreen.module.css";
import { Segments } from "@/components/Segments";
import { Allowed } from "@/features/permissions/Allowed";
import type { PendingAction } from "./actions";
import { BulkMenu } from "./BulkMenu";
import { type Listing, STATE_WORDS, STATES } from "./listing";
import classes from "./Messages.module.css";
import type { MessageView } from "./messageView";
import { NodePicker } from "./NodePicker";
import { SelectorField } from "./SelectorField";

interface MessageToolbarProps {
  view: MessageView;
  scope: MessageScope;
  listing: Listing | undefined;
  filterError: string | undefined;
  reading: boolean;
  /** Lists something else. */
  onNarrow(change: MessageView): void;
  onChange(change: MessageView): void;
  onAct(pending: PendingAction): void;
}

export function MessageToolbar(props: MessageToolbarProps): ReactNode {
  const { view, scope, listing, filterError, reading, onNarrow, onChange, onAct } = props;
  const nodes = listing?.nodes ?? [];
  const states = STATES.map((state) => {
    const count = listing?.tally && <Figure value={listing.tally[state]} stale={!listing.complete} />;
    return [
      state,
      <span key={state}>
        {count} {STATE_WORDS[state]}
      </span>,
    ] as const;
  });
  return (
    <div className={`${frame.toolbar} ${classes.toolbar}`}>
      <Segments<MessageState>
        label="State"
        className={classes.states}
        options={states}
        value={view.state ?? "ready"}
        onChange={(state) => onNarrow({ state: state === "ready" ? undefined : state })}
      />
      <NodePicker
        aria-label="Node"
        size="xs"
        className={classes.node}
        unset="Every node"
        value={view.node}
        onChange={(node) => onNarrow({ node })}
      />
      <SelectorField
        value={scope.filter}
        error={filterError}
        disabled={view.state !== undefined}
        onChange={(filter) => (filter === view.filter ? refreshMessages() : onNarrow({ filter }))}
      />
      <div className={frame.actions}>
        <Button
          title="Read the brokers again"
          leftSection={reading ? <Loader size={14} /> : <RefreshCw size={14} />}
          onClick={() => reading || refreshMessages()}
        >
          Refresh
        </Button>
        <BulkMenu
          scope={scope}
          nodeName={scope.node && (nodes.find(({ node }) => node === scope.node)?.nodeName ?? scope.node)}
          showsOtherState={view.state !== undefined}
          onAct={onAct}
          onDialog={(dialog) => onChange({ dialog })}
        />
        <Allowed to="messages.send">
          <Button leftSection={<Send size={14} />} onClick={() => onChange({ dialog: "send" })}>
            Send
          </Button>
        </Allowed>
      </div>
    </div>
  );
}
