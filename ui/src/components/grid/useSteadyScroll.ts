import { type RefObject, useLayoutEffect, useRef } from "react";
import { commonShift } from "./scrollAnchor";

/** Where the last grid was left, so that Back from a queue returns to the same rows. */
let lastLeft = { listing: "", offset: 0 };

/** Where the user was. The browser pulls the view back at once when the list gets shorter, or its room taller. */
function offsetOf({ scrollTop, clientHeight, scrollHeight }: HTMLElement, scrolledTo: number): number {
  const isAtEnd = scrollTop + clientHeight >= scrollHeight - 1;
  return isAtEnd ? Math.max(scrollTop, scrolledTo) : scrollTop;
}

/**
 * Keeps the rows in view where they are while a listing is refreshed, and starts another listing at its top.
 * At the very top nothing is held, since a queue that becomes the deepest should come into view.
 */
export function useSteadyScroll(
  scroller: RefObject<HTMLElement | null>,
  listing: string,
  { start, ids }: { start: number; ids: string[] },
  rowHeight: number,
): void {
  const previous = useRef({ listing, start, ids });
  const scrolledTo = useRef(0);

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    element.scrollTop = lastLeft.listing === listing ? lastLeft.offset : 0;
    const note = (): void => {
      scrolledTo.current = element.scrollTop;
    };
    note();
    element.addEventListener("scroll", note);
    return () => {
      element.removeEventListener("scroll", note);
      lastLeft = { listing, offset: offsetOf(element, scrolledTo.current) };
    };
  }, [scroller, listing]);

  useLayoutEffect(() => {
    const element = scroller.current;
    const before = previous.current;
    previous.current = { listing, start, ids };
    if (!element || element.scrollTop === 0 || before.listing !== listing) return;
    const top = offsetOf(element, scrolledTo.current);
    const first = Math.floor(top / rowHeight) - before.start;
    const last = first + Math.floor(element.clientHeight / rowHeight);
    const shift = commonShift(before.ids, ids, first, last, start - before.start);
    if (shift !== 0) element.scrollTop = top + shift * rowHeight;
  }, [scroller, listing, start, ids, rowHeight]);
}
