import { type RefObject, useState } from "react";
import type { Flow } from "@/api/schema.gen";
import { type Route, routesOf } from "./routes";
import { steadyOrder } from "./steadyOrder";

/** Someone has scrolled down, or is on the paths with the keyboard. */
function isBeingRead(frame: HTMLElement | null): boolean {
  return Boolean(frame?.firstElementChild?.scrollTop || frame?.querySelector(":focus-visible"));
}

/** The flow's routes, in an order that refreshes disturb little. A `listing` that is returned to is as it was left. */
export function useRoutes(flow: Flow, listing: string, frame: RefObject<HTMLElement | null>): Route[] {
  const [last, setLast] = useState(() => ({ flow, listing, orders: { [listing]: routesOf(flow) } }));
  const previous = last.orders[listing];
  if (previous && last.flow === flow && last.listing === listing) return previous;
  const held = last.listing !== listing || isBeingRead(frame.current);
  const routes = previous ? steadyOrder(previous, routesOf(flow), held) : routesOf(flow);
  setLast({ flow, listing, orders: { ...last.orders, [listing]: routes } });
  return routes;
}
