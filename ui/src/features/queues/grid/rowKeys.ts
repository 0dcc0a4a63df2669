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
