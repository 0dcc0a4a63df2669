import { ActionIcon, CloseButton } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { ChevronDown, ChevronUp, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import type { Message } from "@/api/schema.gen";
import { Blank } from "@/components/Blank";
import { ErrorNotice, Failure } from "@/components/Failure";
import { Loading } from "@/components/Loading";
import { Notice } from "@/components/Notice";
import { Tag } from "@/components/Status";

import { holderOf, type Listing, STATE_WORDS } from "@/features/messages/listing";
import { type MessageView, messageKey, parseMessageKey } from "@/features/messages/messageView";

import { MessageDetails } from "./MessageDetails";
import { type OpenMessage, useOpenMessage } from "./useOpenMessage";
import classes from "./Viewer.module.css";

interface MessagePanelProps {
  queue: string;
  view: MessageView;
  listing: Listing | undefined;
  /** The list is still loading, and may bring this message with it. */
  isListing: boolean;
  onOpen(message: Message): void;
  actions(message: Message, isGone: boolean): ReactNode;
  onClose(): void;
}

const GONE = "It may have been delivered, moved or deleted. A move gives a message a new id.";

const focus = (element: HTMLElement | null): void => element?.focus({ preventScroll: true });

function Unread({ isGone, error, retry }: OpenMessage): ReactNode {
  if (error) return <Failure subject="this message" error={error} onRetry={retry} />;
  if (!isGone) return <Loading subject="this message" />;
  return (
    <Blank icon={SearchX} title="This message is no longer here">
      {GONE}
    </Blank>
  );
}

/** The open message, beside the list or, where there is no room, over it. */
export function MessagePanel(props: MessagePanelProps): ReactNode {
  const { queue, view, listing, isListing, onOpen, actions, onClose } = props;

  const rows = listing?.messages ?? [];
  const index = rows.findIndex((row) => messageKey(row) === view.open);
  const open = useOpenMessage(queue, view, rows[index], isListing);
  const { message, isGone, isReading } = open;
  const buttons = message && actions(message, isGone);
  const steps = [
    { label: "Previous message", Icon: ChevronUp, to: rows[index - 1] },
    { label: "Next message", Icon: ChevronDown, to: index < 0 ? undefined : rows[index + 1] },
  ];
  useWindowEvent("keydown", ({ key, target }) => {
    const isTaken = target instanceof Element && target.closest("[role=dialog], [role=menu], form, select");
    if (key === "Escape" && !isTaken && !document.querySelector("[role=dialog]")) onClose();
  });

  return (
    <article className={classes.panel} aria-label="Message">
      <div className={classes.heading}>
        <h2 ref={focus} tabIndex={-1}>
          Message {parseMessageKey(view.open ?? "")?.id}
        </h2>
        {message && <span>on {message.nodeName}</span>}
        {message && <Tag>{message.type ?? STATE_WORDS[message.state]}</Tag>}
        <div>
          {steps.map(({ label, Icon, to }) => (
            <ActionIcon
              key={label}
              aria-label={label}
              title={label}
              disabled={!to}
              onClick={() => to && onOpen(to)}
            >
              <Icon size={16} />
            </ActionIcon>
          ))}
          <CloseButton aria-label="Close message" onClick={onClose} />
        </div>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
      <div key={view.open} className={classes.scroller} tabIndex={0}>
        {message ? (
          <>
            {isGone && (
              <Notice tone="warning" title="This message is no longer here">
                <p>{GONE} This is how it was last read.</p>
              </Notice>
            )}
            <ErrorNotice error={open.error} />
            <MessageDetails
              message={message}
              holder={holderOf(message, listing?.holders ?? [])}
              isReading={isReading}
            />
          </>
        ) : (
          <Unread {...open} />
        )}
      </div>
      {buttons && <div className={classes.actions}>{buttons}</div>}
    </article>
  );
}
