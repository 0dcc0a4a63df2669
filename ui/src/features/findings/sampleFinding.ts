import type { Finding } from "@/api/schema.gen";

/** For unit tests. */
export function sampleFinding(id: string, fields: Partial<Finding> = {}): Finding {
  const kind = { kind: "noConsumer", category: "queue", severity: "warning" } as const;
  return {
    id,
    ...kind,
    summary: id,
    evidence: [],
    since: new Date(0).toISOString(),
    stale: false,
    ...fields,
  };
}
