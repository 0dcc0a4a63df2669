/** What the messages screen shows, all of which is in the URL. A field at its default is left out. */
import type { MessageState } from "@/api/schema.gen";
import { type RawSearch, readChoice, readList, readText } from "@/routes/searchParams";

export const MESSAGES_PATH = "/clusters/$clusterId/queues/detail/messages";

const DIALOGS = ["send", "import", "export"] as const;
export type MessagesDialog = (typeof DIALOGS)[number];

export interface MessageView {
  state?: Exclude<MessageState, "ready">;
  node?: string;
  filter?: string;
  /** The key of the message that is open. */
  open?: string;
  /** When that message was sent, by which a link finds it however deep it lies. */
  sentAt?: string;
  /** One entry for each node: see `ticks.ts`. */
  tick?: string[];
  dialog?: MessagesDialog;
}

export const CLOSED: MessageView = { open: undefined, sentAt: undefined };

export function readMessageView(search: RawSearch): MessageView {
  const tick = readList(search.tick);
  return {
    state: readChoice(search.state, ["inFlight", "scheduled"] as const),
    node: readText(search.node),
    filter: readText(search.filter)?.trim() || undefined,
    open: readText(search.open),
    sentAt: readText(search.sentAt),
    tick: tick.length > 0 ? tick : undefined,
    dialog: readChoice(search.dialog, DIALOGS),
  };
}

/** An id alone is not enough, since it is local to its node. */
export function messageKey({ node, id }: { node: string; id: string }): string {
  return `${node}_${id}`;
}

export function parseMessageKey(key: string): { node: string; id: string } | undefined {
  const [, node, id] = /^(.+)_(-?\d+)$/s.exec(key) ?? [];
  return node && id ? { node, id } : undefined;
}
