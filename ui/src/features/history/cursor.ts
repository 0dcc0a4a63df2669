import type { HistoryAxis } from "@/api/schema.gen";

/** Shared by a group of charts. It holds times and not steps, so that a refresh does not move it. */
export interface Cursor {
  time: number;
  /** Where a selection began. */
  anchor?: number;
  /** The title of the chart that it is on. */
  on?: string;
}

/** The step that a key leads to, if it is one that moves. */
export function stepAfterKey(key: string, step: number, { points }: HistoryAxis): number | undefined {
  const page = Math.ceil(points / 10);
  const moves: Record<string, number> = {
    ArrowLeft: -1,
    ArrowRight: 1,
    PageDown: -page,
    PageUp: page,
    Home: -points,
    End: points,
  };
  const move = moves[key];
  return move === undefined ? undefined : Math.min(Math.max(step + move, 0), points - 1);
}
