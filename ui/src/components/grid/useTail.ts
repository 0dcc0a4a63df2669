import { type DOMAttributes, useState } from "react";
import { POLL_MS } from "@/api/polled";

/**
 * Paces a list that grows at the top. It holds still while it is `pinned`, pointed at, or scrolled past its
 * first page, since a busy list would otherwise move a row away just as it is chosen.
 */
export function useTail(pinned: boolean) {
  const [pointed, setPointed] = useState(false);
  const [focused, setFocused] = useState(false);
  const follows = (data: { pages: { items: unknown[] }[] } | undefined): boolean =>
    !data?.pages[0]?.items.length || !(pinned || pointed || focused || data.pages.length > 1);
  const handlers: DOMAttributes<HTMLElement> = {
    onPointerEnter: () => setPointed(true),
    onPointerLeave: () => setPointed(false),
    onFocus: () => setFocused(true),
    onBlur: () => setFocused(false),
  };
  return {
    follows,
    handlers,
    refetchInterval: ({ state }: { state: { data: Parameters<typeof follows>[0] } }) =>
      follows(state.data) && POLL_MS,
  };
}
