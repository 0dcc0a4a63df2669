/**
 * How many rows the view must move so that the rows in it stay where they are after a refresh.
 *
 * Most visible rows shift together when a queue appears or goes above them, while a queue whose depth
 * changed may jump anywhere. So we follow the most common shift, and never a single row.
 * `after` begins `slid` rows further down the list than `before`.
 */
export function commonShift(
  before: readonly string[],
  after: readonly string[],
  first: number,
  last: number,
  slid = 0,
): number {
  if (first < 0) return 0;
  const newIndex = new Map(after.map((key, index) => [key, index + slid]));
  const visible = before.slice(first, last + 1);
  const shifts = visible.flatMap((key, offset) => {
    const index = newIndex.get(key);
    return index === undefined ? [] : [index - (first + offset)];
  });
  const votes = (shift: number): number => shifts.filter((other) => other === shift).length;
  const winner = shifts.reduce((best, shift) => (votes(shift) > votes(best) ? shift : best), 0);
  return votes(winner) * 2 > visible.length ? winner : 0;
}
