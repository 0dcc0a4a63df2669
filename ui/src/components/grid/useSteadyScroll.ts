import { type RefObject, useLayoutEffect, useRef } from "react";
import { commonShift } from "./scrollAnchor";

/** Where the last grid was left, so that Back from a queue returns to the same rows. */
let lastLeft = { listing: "", offset: 0 };

/**
 * Keeps the rows in view where they are while a listing is refreshed, and starts another listing at its top.
 * At the very top nothing is held, since a queue that becomes the deepest should come into view.
 */
export function useSteadyScroll(
  scroller: RefObject<HTMLElement | null>,
  listing: string,
  ids: string[],
  rowHeight: number,
): void {
  const previous = useRef({ listing, ids });

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    element.scrollTop = lastLeft.listing === listing ? lastLeft.offset : 0;
    return () => {
      lastLeft = { listing, offset: element.scrollTop };
    };
  }, [scroller, listing]);

  useLayoutEffect(() => {
    const element = scroller.current;
    const before = previous.current;
    previous.current = { listing, ids };
    if (!element || element.scrollTop === 0 || before.listing !== listing) return;
    const first = Math.floor(element.scrollTop / rowHeight);
    const shift = commonShift(before.ids, ids, first, first + Math.floor(element.clientHeight / rowHeight));
    if (shift !== 0) element.scrollTop += shift * rowHeight;
  }, [scroller, listing, ids, rowHeight]);
}
