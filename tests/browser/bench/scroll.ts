export interface Scroll {
  rowsPerSecond: number;
  /** It ends at this row, or after `seconds`. */
  toRow: number;
  seconds: number;
}

export interface Scrolled {
  frames: number[];
  /** Frames that had a gap in view, or could go no further because the next rows had not arrived. */
  starved: number;
  row: number;
}

/** Runs in the page. It moves by the clock, so a slow frame has more to draw in the next. */
export async function scrollGrid(
  table: Element,
  { rowsPerSecond, toRow, seconds }: Scroll,
): Promise<Scrolled> {
  const scroller = table.parentElement as HTMLElement;
  const rowHeight = table.querySelector("tbody tr")?.getBoundingClientRect().height ?? Number.NaN;
  const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);
  const isDrawn = (offset: number): boolean =>
    table.querySelector(`tr[aria-rowindex="${Math.floor(offset / rowHeight) + 2}"] a`) !== null;

  const frames: number[] = [];
  let starved = 0;
  const began = await nextFrame();
  for (let last = began; last - began < seconds * 1000 && scroller.scrollTop < toRow * rowHeight; ) {
    const now = await nextFrame();
    frames.push(now - last);
    const { scrollTop, clientHeight } = scroller;
    const isFull = isDrawn(scrollTop) && isDrawn(scrollTop + clientHeight - 2 * rowHeight);
    const target = scrollTop + (rowsPerSecond * rowHeight * (now - last)) / 1000;
    scroller.scrollTop = target;
    if (!isFull || scroller.scrollTop < target - 1) starved += 1;
    last = now;
  }
  return { frames, starved, row: Math.round(scroller.scrollTop / rowHeight) };
}
