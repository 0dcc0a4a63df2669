import type { Alert } from "@/api/schema.gen";
import type { AlertView, Mark } from "../alertView";

/** One rule's alerts in one cluster, which is also what one notification covers. */
export type AlertGroup = [first: Alert, ...rest: Alert[]];

export const HAS_MARK: Record<Mark, (alert: Alert) => boolean> = {
  unattended: (alert) => alert.state === "firing" && !alert.acknowledgement && !alert.silence,
  acknowledged: (alert) => Boolean(alert.acknowledgement),
  silenced: (alert) => Boolean(alert.silence),
  missing: (alert) => Boolean(alert.missingData),
};

export function matching(alerts: Alert[], { q = "", mark }: AlertView): Alert[] {
  const text = q.trim().toLowerCase();
  return alerts.filter(
    (alert) =>
      (!mark || HAS_MARK[mark](alert)) &&
      [alert.subject.name, alert.subject.nodeName].some((name) => name?.toLowerCase().includes(text)),
  );
}

export const groupKey = ({ ruleId, clusterId }: Pick<Alert, "ruleId" | "clusterId">): string =>
  `${ruleId}/${clusterId}`;

/** Unattended alerts come first, and otherwise the server's order holds. A group stands where its first alert does. */
export function groupAlerts(alerts: Alert[]): AlertGroup[] {
  const groups = new Map<string, AlertGroup>();
  const rank = (alert: Alert): number => (HAS_MARK.unattended(alert) ? 0 : 1);
  for (const alert of alerts.toSorted((a, b) => rank(a) - rank(b))) {
    const group = groups.get(groupKey(alert));
    if (group) group.push(alert);
    else groups.set(groupKey(alert), [alert]);
  }
  return [...groups.values()];
}
