import type { Alert } from "@/api/schema.gen";
import { nodeLocation } from "@/features/findings/causeLocation";
import { findingsLocation } from "@/features/findings/findingView";
import { queueLocation } from "@/features/queues/QueueLink";
import { expectationLocation } from "@/features/tracing/traceView";
import { FINDING_KINDS } from "./findingKinds";

/** The screen that says most of an alert. An ended one's finding is gone, so its queue or node is next best. */
export function evidenceLocation({
  clusterId,
  subject,
  state,
}: Pick<Alert, "clusterId" | "subject" | "state">) {
  if (subject.expectationId) return expectationLocation(clusterId, subject.expectationId);
  const category = subject.findingKind && FINDING_KINDS[subject.findingKind]?.[1];
  if (category === "loss" && state === "resolved") return findingsLocation(clusterId, { view: "losses" });
  const hasOwnPage = category && category !== "queue" && state !== "resolved";
  if (!hasOwnPage && subject.queue) return queueLocation(clusterId, subject.queue);
  if (!hasOwnPage && subject.nodeId) return nodeLocation(clusterId, subject.nodeId);
  return findingsLocation(clusterId, { open: subject.key });
}
