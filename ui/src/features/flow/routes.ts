import type { EdgeKind, Flow, FlowEdge, FlowVertex } from "@/api/schema.gen";
import type { MaybeRate } from "./rates";
import { isSummary } from "./vertices";

/** A vertex, and the edge that ties it to the address or target of its route. */
export interface Stop {
  vertex: FlowVertex;
  edge: FlowEdge | undefined;
}

/** A path of the flow, with its ids looked up. */
export interface Route {
  id: string;
  producers: Stop[];
  /** What else sends to the address: diverts, addresses that it matches, and queues that give up on messages. */
  feeders: Stop[];
  address: FlowVertex;
  /** From the address to the target, past any divert or hop. */
  direct: FlowEdge | undefined;
  via: Stop[];
  target: FlowVertex | undefined;
  consumers: Stop[];
  exits: Stop[];
  inRate: MaybeRate;
  outRate: MaybeRate;
}

/** What a queue gives up on, by the kind of edge that it leaves along. */
export const EXITS: Partial<Record<EdgeKind, string>> = { deadLetter: "Dead letters", expiry: "Expired" };

const names = new Intl.Collator("en", { numeric: true });

/** By name, since clients that share work would swap places at each sample if they were ordered by rate. */
function byName({ vertex: a }: Stop, { vertex: b }: Stop): number {
  return (
    Number(isSummary(a)) - Number(isSummary(b)) || names.compare(a.name, b.name) || names.compare(a.id, b.id)
  );
}

export function routesOf(flow: Flow): Route[] {
  const vertices = new Map(flow.vertices.map((vertex) => [vertex.id, vertex]));
  const incoming = new Map<string, Map<string, FlowEdge>>();
  for (const edge of flow.edges) {
    incoming.set(edge.to, (incoming.get(edge.to) ?? new Map()).set(edge.from, edge));
  }
  const stops = (ids: string[], edgeOf: (id: string) => FlowEdge | undefined): Stop[] =>
    ids
      .flatMap((id) => {
        const vertex = vertices.get(id);
        return vertex ? { vertex, edge: edgeOf(id) } : [];
      })
      .sort(byName);

  return flow.paths.flatMap((path) => {
    const address = vertices.get(path.address);
    if (!address) return [];
    const target = path.target ?? "";
    const toAddress = (id: string) => incoming.get(address.id)?.get(id);
    const toTarget = (id: string) => incoming.get(target)?.get(id);
    const fromTarget = (id: string) => incoming.get(id)?.get(target);
    const senders = [...(incoming.get(address.id)?.values() ?? [])];
    const feeders = senders.filter(({ kind }) => kind !== "send").map(({ from }) => from);
    return {
      id: JSON.stringify([address.id, target]),
      producers: stops(path.producers, toAddress),
      feeders: stops(feeders, toAddress),
      address,
      direct: toTarget(address.id),
      via: stops(path.via, toTarget),
      target: vertices.get(target),
      consumers: stops(path.consumers, fromTarget),
      exits: stops(path.exits, fromTarget),
      inRate: path.inRate,
      outRate: path.outRate,
    };
  });
}

export function busyness({ inRate, outRate }: Route): number {
  return Math.max(inRate?.perSecond ?? 0, outRate?.perSecond ?? 0);
}

export function namesOf(stops: Stop[]): string {
  return stops.map(({ vertex }) => vertex.name).join(", ");
}

/** The faults along a route. Those of its queue come first; any other says whose it is. */
export function faultsOf({ address, via, target, consumers }: Route): string[] {
  const others = [address, ...[...via, ...consumers].map(({ vertex }) => vertex)];
  return [
    ...(target?.kind === "queue" ? target.faults : []),
    ...others.flatMap(({ name, faults }) => faults.map((fault) => `${name}: ${fault}`)),
  ];
}
