import type { Findings } from "@/api/findings";
import { countOf } from "@/format/numbers";

const names = new Intl.ListFormat("en");

/** What the diagnosis could not see, a sentence each. While there is any, no findings does not mean no trouble. */
export function gapsOf({ diagnosis, coverage }: Pick<Findings, "diagnosis" | "coverage">): string[] {
  if (!diagnosis) return ["This cluster has not been diagnosed yet."];
  const silent = coverage.nodes.filter((node) => node.stale);
  const inquiries = diagnosis.nodes.filter(({ nodeId }) => silent.every(({ id }) => id !== nodeId));
  const unasked = inquiries.filter((node) => !node.takenAt && !node.fault).map((node) => node.nodeName);
  const scanning = inquiries.filter((node) => node.scanning).map((node) => node.nodeName);
  return [
    silent.length > 0 &&
      `Nothing is checked on ${names.format(silent.map(({ name }) => name))}, for lack of current figures.`,
    coverage.unregisteredNodes > 0 &&
      `Nothing is checked on ${countOf(coverage.unregisteredNodes, "unregistered node")}.`,
    unasked.length > 0 &&
      `Limits, losses and risks are unchecked on ${names.format(unasked)}, for lack of recent evidence.`,
    ...inquiries.map(
      ({ nodeName, fault }) => fault && `Evidence could not be read from ${nodeName}: ${fault.detail}`,
    ),
    scanning.length > 0 &&
      `Address settings are still being read on ${names.format(scanning)}, so more risks may turn up.`,
    diagnosis.unjudgedQueueCount > 0 &&
      `Only the deepest queues are judged, which leaves out ${countOf(diagnosis.unjudgedQueueCount, "queue")} with messages.`,
  ].filter((gap) => typeof gap === "string");
}
