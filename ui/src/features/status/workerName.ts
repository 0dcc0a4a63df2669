import type { WorkerStatus } from "@/api/schema.gen";

/** Its host, which on Kubernetes is its pod. Workers that share a host go by their addresses. */
export function workerName({ process, address }: WorkerStatus, all: WorkerStatus[]): string {
  const namesakes = all.filter((other) => other.process?.host === process?.host);
  return process && namesakes.length === 1 ? process.host : address;
}
