/** What the audit screen shows, all of which is in the URL. */
import type { AuditCriteria } from "@/api/audit";
import type { AuditOutcome } from "@/api/schema.gen";
import { periodOf, readTimeRange, type TimeRange } from "@/components/grid/timeRange";
import { type RawSearch, readChoice, readText } from "@/routes/searchParams";

export const OUTCOMES: AuditOutcome[] = ["succeeded", "partial", "previewed", "refused", "failed", "unknown"];

export interface AuditView extends Omit<AuditCriteria, "lastMs">, TimeRange {
  /** The id of the entry that is open. */
  entry?: string;
}

export function readAuditView(search: RawSearch): AuditView {
  return {
    actor: readText(search.actor),
    action: readText(search.action),
    outcome: readChoice(search.outcome, OUTCOMES),
    clusterId: readText(search.clusterId),
    ...readTimeRange(search),
    entry: readText(search.entry),
  };
}

export function criteriaOf({ actor, action, outcome, clusterId, ...range }: AuditView): AuditCriteria {
  return { actor, action, outcome, clusterId, ...periodOf(range) };
}

export function isFiltered(view: AuditView): boolean {
  return Boolean(view.time) || Object.values(criteriaOf(view)).some(Boolean);
}
