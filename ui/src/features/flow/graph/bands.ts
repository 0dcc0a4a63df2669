/**
 * Lays the flow out as one band for each address. A band is a tree that hangs from its first row, so no
 * wires cross; the price is that a client, hop or address is drawn again wherever it occurs.
 */

import type { EdgeKind, FlowEdge, FlowVertex } from "@/api/schema.gen";
import { describeWorkload } from "@/features/client-lists/wording";
import { EXITS, type Route, type Stop } from "../routes";
import type { LaneName, Lanes } from "./lanes";

/** These four agree with the style sheet. */
const CARD_HEIGHT = 30;
const LINE_HEIGHT = 16;
const FAULT_INDENT = 38;
const DETAIL_PADDING = 6;
/** Wider than most text, so that a card never needs more lines than it was given. */
const CHARACTER_WIDTH = 6.6;
const MAX_FAULT_LINES = 5;
const MAX_FEEDERS = 6;
const ROW_GAP = 8;
const BAND_PADDING = 14;
/** How far from a card its wires fork or merge. */
const TRUNK = 14;

export interface Card {
  key: string;
  vertex: FlowVertex;
  lane: LaneName;
  y: number;
  height: number;
  /** It stands for a vertex that is drawn in full elsewhere, and is reached by an edge of this kind. */
  reference?: EdgeKind;
  /** The edge whose rate is the card's. */
  edge?: FlowEdge;
  /** The address or queue that it is attached to. */
  hub?: FlowVertex;
  note?: string;
  faults: { text: string; lines: number }[];
}

export type Point = [x: number, y: number];

export interface Wire {
  key: string;
  edge: FlowEdge | undefined;
  from: Point;
  to: Point;
  /** Where it changes rows. */
  turn: number;
  /** The middle of its rate. */
  label?: Point;
}

export interface Band {
  address: FlowVertex;
  cards: Card[];
  wires: Wire[];
  /** Feeders that there was no room for, and where to say so. */
  unshown?: { count: number; y: number };
  /** From the top of the graph. All that is in the band is measured from here. */
  top: number;
  height: number;
}

type Placement = Pick<Card, "reference" | "edge" | "hub">;

const rateOf = ({ edge }: Stop): number => edge?.rate?.perSecond ?? 0;

function noteOf({ kind, notes, client }: FlowVertex, reference: EdgeKind | undefined): string | undefined {
  if (reference) return EXITS[reference];
  const nature = kind === "divert" ? "Divert" : client?.pod && describeWorkload(client.pod);
  return [nature, ...notes].filter(Boolean).join(" · ") || undefined;
}

function layBand(first: Route, routes: Route[], lanes: Lanes): Omit<Band, "top"> {
  const { address, producers, feeders } = first;
  const cards: Card[] = [];
  const wires: Wire[] = [];
  const free = { producer: BAND_PADDING, address: BAND_PADDING, via: 0, target: 0, consumer: 0 };

  function place(scope: string, lane: LaneName, vertex: FlowVertex, placement: Placement = {}): Card {
    const perLine = (lanes[lane].width - FAULT_INDENT) / CHARACTER_WIDTH;
    const faults = (placement.reference ? [] : vertex.faults.slice(0, 2)).map((text) => ({
      text,
      lines: Math.min(Math.ceil(text.length / perLine + 0.3), MAX_FAULT_LINES),
    }));
    const note = noteOf(vertex, placement.reference);
    const lines = faults.reduce((sum, fault) => sum + fault.lines, note ? 1 : 0);
    const height = CARD_HEIGHT + (lines && lines * LINE_HEIGHT + DETAIL_PADDING);
    const key = JSON.stringify([scope, lane, vertex.id]);
    const card = { key, vertex, lane, y: free[lane], height, note, faults, ...placement };
    free[lane] += height + ROW_GAP;
    cards.push(card);
    return card;
  }

  /** Wires fork just after their source, or with `merges` join just before their end. */
  function connect(source: Card, end: Card, edge: FlowEdge | undefined, merges = false): void {
    const from: Point = [lanes[source.lane].x + lanes[source.lane].width, source.y + CARD_HEIGHT / 2];
    const to: Point = [lanes[end.lane].x, end.y + CARD_HEIGHT / 2];
    const turn = merges ? to[0] - TRUNK - 4 : from[0] + TRUNK;
    // A direct wire's rate lines up with those of the hops below it.
    const labelEnd = source.lane === "address" ? lanes.via.x : to[0];
    const label: Point = merges ? [(from[0] + turn) / 2, from[1]] : [(turn + labelEnd) / 2, to[1]];
    const key = source.key + end.key;
    wires.push({ key, edge, from, to, turn, label: source.lane === "via" ? undefined : label });
  }

  const busiest = new Set(feeders.toSorted((a, b) => rateOf(b) - rateOf(a)).slice(0, MAX_FEEDERS));
  const sources = [...producers, ...feeders.filter((feeder) => busiest.has(feeder))].map(({ vertex, edge }) =>
    place(address.id, "producer", vertex, {
      edge,
      hub: address,
      reference: vertex.kind === "producer" ? undefined : edge?.kind,
    }),
  );
  const count = feeders.length - busiest.size;
  const unshown = count > 0 ? { count, y: free.producer } : undefined;
  if (unshown) free.producer += LINE_HEIGHT + ROW_GAP;
  const hub = place(address.id, "address", address);
  for (const source of sources) connect(source, hub, source.edge, true);

  for (const { id, direct, via, target, consumers, exits } of routes) {
    if (!target) continue;
    const top = Math.max(BAND_PADDING, free.via, free.target, free.consumer);
    Object.assign(free, { via: direct ? top + CARD_HEIGHT + ROW_GAP : top, target: top, consumer: top });
    const steps = via.map(({ vertex, edge }) => place(id, "via", vertex, { edge }));
    const end = place(id, "target", target, {
      edge: direct,
      reference: target.kind === "queue" ? undefined : "route",
    });
    if (direct) connect(hub, end, direct);
    for (const step of steps) {
      connect(hub, step, step.edge);
      connect(step, end, step.edge, true);
    }
    for (const { vertex, edge } of [...consumers, ...exits]) {
      const reference = vertex.kind === "address" ? edge?.kind : undefined;
      connect(end, place(id, "consumer", vertex, { edge, hub: target, reference }), edge);
    }
  }
  return {
    address,
    cards,
    wires,
    unshown,
    height: Math.max(...Object.values(free)) - ROW_GAP + BAND_PADDING,
  };
}

/** An address takes the place of its first route. */
export function layBands(routes: Route[], lanes: Lanes): Band[] {
  const groups = new Map<string, [Route, ...Route[]]>();
  for (const route of routes) {
    const group = groups.get(route.address.id);
    if (group) group.push(route);
    else groups.set(route.address.id, [route]);
  }
  let bottom = 0;
  return [...groups.values()].map((group) => {
    const band = { ...layBand(group[0], group, lanes), top: bottom };
    bottom += band.height;
    return band;
  });
}
