import type { KeyboardEvent } from "react";

/** The row that a key moves to, or undefined for a key that does not move. */
export function rowAfterKey(
  key: string,
  from: number,
  rows: { count: number; perPage: number },
): number | undefined {
  const steps: Record<string, number> = {
    ArrowDown: 1,
    j: 1,
    ArrowUp: -1,
    k: -1,
    PageDown: rows.perPage,
    PageUp: -rows.perPage,
    End: rows.count,
    Home: -rows.count,
  };
  const step = steps[key];
  return step === undefined ? undefined : Math.max(0, Math.min(from + step, rows.count - 1));
}

/** Such a key belongs to the browser or the palette, not to a row. */
export function hasModifier(event: KeyboardEvent): boolean {
  return event.ctrlKey || event.metaKey || event.altKey;
}
