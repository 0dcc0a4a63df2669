import type { KeyboardEvent } from "react";
import { hasModifier } from "./rowKeys";

/** `x` in a row, or Space on its link, works its tick box. The box handles Space by itself. */
export function forwardTickKey(event: KeyboardEvent<HTMLElement>): void {
  const ticks = event.key === "x" || (event.key === " " && event.target instanceof HTMLAnchorElement);
  const box = event.currentTarget.querySelector<HTMLElement>("[data-column=tick] input");
  if (!ticks || !box || hasModifier(event)) return;
  event.preventDefault();
  box.click();
}
