import type { MouseEvent } from "react";

/** A click anywhere in a row acts as a click on its link or, in the tick column, on its box. */
export function forwardClick(event: MouseEvent<HTMLElement>): void {
  const target = event.target as HTMLElement;
  if (target.closest("a, input") || getSelection()?.isCollapsed === false) return;
  event.currentTarget
    .querySelector<HTMLElement>(target.closest("[data-column=tick]") ? "input" : "a")
    ?.click();
}
