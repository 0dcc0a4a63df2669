import type { AlertMetric, Expectation, RuleDefinition } from "@/api/schema.gen";

/** Rules to start from, for one expectation. */
export function proposeRule(
  clusterId: string,
  { name, requestAddress, deadlineMillis }: Pick<Expectation, "name" | "requestAddress" | "deadlineMillis">,
  metric: AlertMetric,
): RuleDefinition {
  const isLatency = metric === "replyLatency";
  return {
    name: `${isLatency ? "Slow replies" : "Timeouts"} on ${name}`.slice(0, 100),
    condition: {
      type: "threshold",
      metric,
      comparison: "above",
      value: isLatency ? Math.ceil(deadlineMillis / 2) : 5,
    },
    scope: { clusterId },
    // The patterns are tried on the whole request address, and a comma would divide them.
    queues: requestAddress.replaceAll(/,\s*/g, "*"),
    durationSeconds: 300,
  };
}
