import type { ChannelKind } from "@/api/schema.gen";

interface KindWording {
  label: string;
  /** What to paste as its URL. Email has none. */
  url?: string;
}

export const KINDS: Record<ChannelKind, KindWording> = {
  slack: { label: "Slack", url: "Of an incoming webhook. It is a secret, and is not shown again." },
  teams: { label: "Teams", url: "Of a Workflows webhook. It is a secret, and is not shown again." },
  pagerduty: { label: "PagerDuty", url: "Only for a service outside the US, such as PagerDuty's in the EU." },
  email: { label: "Email" },
  alertmanager: {
    label: "Alertmanager",
    url: "Its base URL. For a cluster of them, add a channel for each.",
  },
  webhook: { label: "Webhook", url: "It is sent JSON, signed with a secret that you get once it is saved." },
};

export const hasLogin = (kind: ChannelKind): boolean => kind === "email" || kind === "alertmanager";
