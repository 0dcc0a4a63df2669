import type { EventCriteria } from "@/api/events";
import type { BrokerEvent, NodeEvents } from "@/api/schema.gen";

const SEARCHED = [
  "address",
  "queue",
  "name",
  "sessionId",
  "connectionId",
  "clientId",
  "user",
  "remoteAddress",
] as const;

/** The stream is unfiltered, so this must choose exactly the events that the server's search does. */
export function matcherOf(
  criteria: EventCriteria,
  nodes: NodeEvents[],
  now: number,
): (event: BrokerEvent) => boolean {
  const { address, queue, lastMs } = criteria;
  const kinds = (criteria.type ?? "").split(",").flatMap((kind) => kind.trim().toUpperCase() || []);
  const named = criteria.node?.trim();
  const nodeId = nodes.find(({ nodeName }) => nodeName === named)?.node ?? named;
  const text = criteria.q?.trim().toLowerCase();
  const from = lastMs ? now - lastMs : criteria.from ? Date.parse(criteria.from) : Number.NEGATIVE_INFINITY;
  const to = criteria.to ? Date.parse(criteria.to) : Number.POSITIVE_INFINITY;
  return (event) =>
    (kinds.length === 0 || kinds.some((kind) => kind === event.type || kind === event.type.split("_")[0])) &&
    (!nodeId || event.node === nodeId) &&
    (!address || event.address === address) &&
    (!queue || event.queue === queue) &&
    (!text || SEARCHED.some((field) => event[field]?.toLowerCase().includes(text))) &&
    Date.parse(event.at) >= from &&
    Date.parse(event.at) < to;
}
