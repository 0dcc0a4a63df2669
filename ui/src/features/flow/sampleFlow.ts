import type { EdgeKind, Flow, FlowPath, FlowRate, FlowVertex, VertexKind } from "@/api/schema.gen";

export function rate(perSecond: number | null, doubts: Partial<FlowRate> = {}): FlowRate {
  return { perSecond, measuring: perSecond === null, estimated: false, ...doubts };
}

/** For tests. A vertex's id is `kind:name`. */
export function sampleFlow(
  paths: (Partial<FlowPath> & { address: string })[],
  edges: [from: string, to: string, kind: EdgeKind, perSecond: number | null][] = [],
  faults: Record<string, string[]> = {},
): Flow {
  const whole = paths.map((path) => ({ producers: [], via: [], consumers: [], exits: [], ...path }));
  const ids = whole.flatMap(({ producers, address, via, target, consumers, exits }) =>
    [producers, address, via, target ?? [], consumers, exits].flat(),
  );
  const vertices = [...new Set(ids)].map((id): FlowVertex => {
    const [kind, name] = id.split(":") as [VertexKind, string];
    const isClient = (kind === "producer" || kind === "consumer") && !name.includes(" more ");
    const client = isClient ? { clientId: name } : null;
    return { id, kind, name, client, nodes: [], notes: [], faults: faults[id] ?? [] };
  });
  return {
    paths: whole,
    pathCount: whole.length,
    vertices,
    edges: edges.map(([from, to, kind, perSecond]) => ({ from, to, kind, rate: rate(perSecond) })),
    faults: [],
    links: [],
    nodes: [],
    complete: true,
    intervalSeconds: 15,
  };
}
