import { type RefObject, useState } from "react";
import type { Flow } from "@/api/schema.gen";
import { type Route, routesOf } from "./routes";
import { steadyOrder } from "./steadyOrder";

/** Someone has scrolled down, or is on the paths with the keyboard. */
function isBeingRead(frame: HTMLElement | null): boolean {
  return Boolean(frame?.firstElementChild?.scrollTop || frame?.querySelector(":focus-visible"));
}

/** The flow's routes, in an order that refreshes disturb little. Another `listing` starts afresh. */
export function useRoutes(flow: Flow, listing: string, frame: RefObject<HTMLElement | null>): Route[] {
  const [last, setLast] = useState(() => ({ flow, listing, routes: routesOf(flow) }));
  if (last.flow === flow && last.listing === listing) return last.routes;
  const fresh = routesOf(flow);
  const routes =
    last.listing === listing ? steadyOrder(last.routes, fresh, isBeingRead(frame.current)) : fresh;
  setLast({ flow, listing, routes });
  return routes;
}
