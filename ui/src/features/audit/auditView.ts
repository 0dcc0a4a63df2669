/** What the audit screen shows, all of which is in the URL. */
import type { AuditCriteria } from "@/api/audit";
import type { AuditOutcome } from "@/api/schema.gen";
import { type RawSearch, readChoice, readText } from "@/routes/searchParams";

export const OUTCOMES: AuditOutcome[] = ["succeeded", "partial", "previewed", "refused", "failed", "unknown"];
const PRESET_HOURS = { "1h": 1, "24h": 24, "7d": 168, "30d": 720 };
export type TimeChoice = keyof typeof PRESET_HOURS | "custom";

export interface AuditView extends Omit<AuditCriteria, "lastMs"> {
  time?: TimeChoice;
  /** The id of the entry that is open. */
  entry?: string;
}

export function readInstant(value: unknown): string | undefined {
  const time = new Date(readText(value) ?? "");
  return Number.isNaN(time.getTime()) ? undefined : time.toISOString();
}

export function readAuditView(search: RawSearch): AuditView {
  const [from, to] = [readInstant(search.from), readInstant(search.to)];
  return {
    actor: readText(search.actor),
    action: readText(search.action),
    outcome: readChoice(search.outcome, OUTCOMES),
    clusterId: readText(search.clusterId),
    time:
      from || to
        ? "custom"
        : readChoice(search.time, [...Object.keys(PRESET_HOURS), "custom"] as TimeChoice[]),
    from,
    to,
    entry: readText(search.entry),
  };
}

export function criteriaOf({ actor, action, outcome, clusterId, from, to, time }: AuditView): AuditCriteria {
  const lastMs = time && time !== "custom" ? PRESET_HOURS[time] * 3_600_000 : undefined;
  return { actor, action, outcome, clusterId, from, to, lastMs };
}

export function isFiltered(view: AuditView): boolean {
  return Boolean(view.time) || Object.values(criteriaOf(view)).some(Boolean);
}
