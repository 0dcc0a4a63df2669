import type { AlertCondition, AlertMetric, RuleDefinition } from "@/api/schema.gen";
import { exactDuration } from "@/format/span";
import { CATEGORIES, FINDING_KINDS } from "../findingKinds";

/** What a metric is a figure of. */
export type Measured = "queue" | "node" | "expectation";

export const METRICS: Record<AlertMetric, { label: string; unit?: "/s" | "%" | " ms"; of?: Measured }> = {
  depth: { label: "Depth" },
  ready: { label: "Ready messages" },
  inFlight: { label: "Messages in flight" },
  consumers: { label: "Consumers" },
  inRate: { label: "In rate", unit: "/s" },
  outRate: { label: "Out rate", unit: "/s" },
  memoryPercent: { label: "Memory use", unit: "%", of: "node" },
  diskPercent: { label: "Disk use", unit: "%", of: "node" },
  timeoutPercent: { label: "Timeout rate", unit: "%", of: "expectation" },
  replyLatency: { label: "Reply latency (p95)", unit: " ms", of: "expectation" },
};

export const measuredBy = (metric: AlertMetric): Measured => METRICS[metric].of ?? "queue";

const exact = new Intl.NumberFormat("en", { maximumFractionDigits: 6 });
const either = new Intl.ListFormat("en-GB", { type: "disjunction" });

function describeCondition(condition: AlertCondition): string {
  if (condition.type === "threshold") {
    const { label, unit = "" } = METRICS[condition.metric];
    return `${label} ${condition.comparison} ${exact.format(condition.value)}${unit}`;
  }
  if (condition.type === "finding") {
    return `A finding (${either.format(condition.kinds.map((kind) => FINDING_KINDS[kind][0].toLowerCase()))})`;
  }
  const of = either.format(
    (condition.categories ?? []).map((category) =>
      category === "cluster" ? "the cluster" : CATEGORIES[category].toLowerCase(),
    ),
  );
  return `Any ${condition.atLeast === "critical" ? "critical " : ""}incident${of && ` about ${of}`}`;
}

/** "Depth above 1,000 for 5 minutes". */
export function describeRule({ condition, durationSeconds }: RuleDefinition): string {
  return (
    describeCondition(condition) + (durationSeconds ? ` for ${exactDuration(durationSeconds)}` : ", at once")
  );
}
