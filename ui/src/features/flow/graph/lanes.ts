export interface Lane {
  x: number;
  width: number;
}

export const LANE_NAMES = ["producer", "address", "via", "target", "consumer"] as const;
export type LaneName = (typeof LANE_NAMES)[number];
export type Lanes = Record<LaneName, Lane>;

/** Narrower than this, the graph scrolls sideways rather than becoming illegible. */
export const MIN_WIDTH = 980;
const MAX_WIDTH = 1800;
const MARGIN = 20;

/** Each lane's share of the width, and the gap after it, which holds a rate where it is wide. */
const PLAN: Record<LaneName, [share: number, gap: number]> = {
  producer: [0.2, 88],
  address: [0.19, 88],
  via: [0.15, 36],
  target: [0.245, 88],
  consumer: [0.215, 0],
};

export function lanesFor(width: number): Lanes {
  const gaps = Object.values(PLAN).reduce((sum, [, gap]) => sum + gap, 0);
  const room = Math.min(Math.max(width, MIN_WIDTH), MAX_WIDTH) - 2 * MARGIN - gaps;
  let x = MARGIN;
  const entries = LANE_NAMES.map((name) => {
    const [share, gap] = PLAN[name];
    const lane = { x, width: Math.floor(room * share) };
    x += lane.width + gap;
    return [name, lane];
  });
  return Object.fromEntries(entries) as Lanes;
}
