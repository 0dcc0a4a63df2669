import { busyness, type Route } from "./routes";

/** Rates wobble from one sample to the next, and paths that are about as busy should not keep trading places. */
function isClearlyBusier(route: Route, other: Route): boolean {
  return busyness(route) > busyness(other) * 1.25 + 0.2;
}

/** Busiest first, with as little movement from the `previous` order as that allows. While `held`, there is none. */
export function steadyOrder(previous: Route[], routes: Route[], held: boolean): Route[] {
  const places = new Map(previous.map(({ id }, place) => [id, place]));
  const placeOf = ({ id }: Route): number => places.get(id) ?? previous.length;
  const kept = routes.toSorted((a, b) => placeOf(a) - placeOf(b));
  if (held) return kept;
  const order: Route[] = [];
  for (const route of kept) {
    const isNew = !places.has(route.id);
    const overtaken = order.findIndex((other) =>
      isNew ? busyness(route) > busyness(other) : isClearlyBusier(route, other),
    );
    order.splice(overtaken < 0 ? order.length : overtaken, 0, route);
  }
  return order;
}
