import type { MaybeRate } from "./rates";
import { faultsOf, namesOf, type Route } from "./routes";

const HEADER = [
  "producers",
  "address",
  "via",
  "target",
  "targetKind",
  "consumers",
  "deadLetterOrExpiry",
  "messageCount",
  "inPerSecond",
  "inNote",
  "outPerSecond",
  "outNote",
  "faults",
];

/** The figure stays a number, with its doubt in a cell of its own. */
function rateCells(rate: MaybeRate): unknown[] {
  if (rate && rate.perSecond == null) return [undefined, "measuring"];
  return [rate?.perSecond, rate?.measuring ? "at least" : rate?.estimated ? "estimated" : undefined];
}

export function csvRows(routes: Route[]): unknown[][] {
  const rows = routes.map((route) => [
    namesOf(route.producers),
    route.address.name,
    namesOf(route.via),
    route.target?.name,
    route.target?.kind,
    namesOf(route.consumers),
    namesOf(route.exits),
    route.target?.messageCount,
    ...rateCells(route.inRate),
    ...rateCells(route.outRate),
    faultsOf(route).join(" "),
  ]);
  return [HEADER, ...rows];
}
