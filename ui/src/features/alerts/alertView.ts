import type { DeliveryState } from "@/api/schema.gen";
import { readTimeRange, type TimeRange } from "@/components/grid/timeRange";
import { type RawSearch, readChoice, readFlag, readText } from "@/routes/searchParams";

export const MARKS = ["unattended", "acknowledged", "silenced", "missing"] as const;
export type Mark = (typeof MARKS)[number];

export const DELIVERY_STATES: DeliveryState[] = ["pending", "delivered", "failed", "cancelled"];

/** What the alert screens show, all of which is in the URL. Notifications link by `cluster` and `rule`. */
export interface AlertView extends TimeRange {
  cluster?: string;
  rule?: string;
  q?: string;
  mark?: Mark;
  channel?: string;
  delivery?: DeliveryState;
  /** The id of the rule, channel or ended alert whose dialog is open. */
  open?: string;
  create?: true;
}

export function readAlertView(search: RawSearch): AlertView {
  return {
    cluster: readText(search.cluster),
    rule: readText(search.rule),
    q: readText(search.q),
    mark: readChoice(search.mark, MARKS),
    channel: readText(search.channel),
    delivery: readChoice(search.delivery, DELIVERY_STATES),
    ...readTimeRange(search),
    open: readText(search.open),
    create: readFlag(search.create),
  };
}
