import type { Findings } from "@/api/findings";
import type { Finding, QueueRow } from "@/api/schema.gen";
import { formatDuration } from "@/format/time";

const OLDEST = "Oldest waiting message";
/** The page has these just above, and fresher. */
const AMONG_FIGURES = ["In", "Out", "In flight", "Consumers"];

/** The page's own read of the oldest message's age is fresher than the evidence, and covers every queue. */
export function forQueuePage(
  finding: Finding,
  answers: { queue?: { oldestMessageAgeMs?: number | null } | null }[],
): Finding {
  if (finding.category !== "queue") return finding;
  const ages = answers.flatMap(({ queue }) => queue?.oldestMessageAgeMs ?? []);
  const outdated = ages.length > 0 ? [...AMONG_FIGURES, OLDEST] : AMONG_FIGURES;
  const evidence = finding.evidence.filter(({ label }) => !outdated.includes(label));
  if (ages.length > 0) evidence.push({ label: OLDEST, value: formatDuration(Math.max(...ages)) });
  return { ...finding, evidence };
}

/** Why a queue may be in trouble although it has no finding. */
export function whyUnjudged(
  queue: Pick<QueueRow, "internal" | "stale" | "messageCount">,
  { diagnosis, coverage }: Pick<Findings, "diagnosis" | "coverage">,
): string | undefined {
  if (!diagnosis) return "The cluster has not been diagnosed yet.";
  if (queue.stale || !coverage.complete) return "Not every node could be checked.";
  if (queue.internal) return "The broker's own queues are judged only as links between nodes.";
  if (queue.messageCount > 0 && diagnosis.unjudgedQueueCount > 0) {
    return "Only the deepest queues are judged, and this may not be among them.";
  }
  return undefined;
}
