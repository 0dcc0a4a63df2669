export const RUNS_PATH = "/clusters/$clusterId/runs";

export function runLocation(clusterId: string, runId: string) {
  return { to: "/clusters/$clusterId/runs/$runId", params: { clusterId, runId } } as const;
}
