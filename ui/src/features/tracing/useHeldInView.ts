import { type RefObject, useEffect } from "react";

const READER_INPUT = ["wheel", "pointerdown", "keydown"];

/**
 * Scrolls to a section's box when `open` changes. Charts and notices above push it down as they arrive,
 * so it is brought back whenever the page's height changes, until the reader takes over.
 */
export function useHeldInView(box: RefObject<HTMLElement | null>, open: string | undefined): void {
  useEffect(() => {
    const page = box.current?.closest("section")?.parentElement;
    if (!open || !page) return;
    // It also reports once at the start.
    const observer = new ResizeObserver(() => box.current?.scrollIntoView({ block: "nearest" }));
    observer.observe(page);
    const held = new AbortController();
    held.signal.addEventListener("abort", () => observer.disconnect());
    for (const input of READER_INPUT) {
      window.addEventListener(input, () => held.abort(), { capture: true, signal: held.signal });
    }
    return () => held.abort();
  }, [box, open]);
}
