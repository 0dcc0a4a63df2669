const KEYS: Record<string, [axis: "left" | "top", sign: number]> = {
  ArrowLeft: ["left", -1],
  ArrowRight: ["left", 1],
  ArrowUp: ["top", -1],
  k: ["top", -1],
  ArrowDown: ["top", 1],
  j: ["top", 1],
};

/** Where a key leads from a card: up and down its lane, or to the nearest card beside it in its band. */
export function cardAfterKey(key: string, card: HTMLElement, graph: HTMLElement): HTMLElement | undefined {
  const lane = [...graph.querySelectorAll<HTMLElement>(`button[data-lane=${card.dataset.lane}]`)];
  if (key === "Home" || key === "End") return lane.at(key === "Home" ? 0 : -1);
  const move = KEYS[key];
  if (!move) return undefined;
  const [axis, sign] = move;
  if (axis === "top") return lane[lane.indexOf(card) + sign] ?? card;
  const ahead = (other: HTMLElement): number => sign * (other.offsetLeft - card.offsetLeft);
  // A row counts for more than a lane, so that a straight wire is followed past the hops below it.
  const distance = (other: HTMLElement): number =>
    ahead(other) + 10 * Math.abs(other.offsetTop - card.offsetTop);
  const beside = [...(card.parentElement?.querySelectorAll("button") ?? [])].filter(
    (other) => ahead(other) > 0,
  );
  return beside.sort((a, b) => distance(a) - distance(b))[0] ?? card;
}
