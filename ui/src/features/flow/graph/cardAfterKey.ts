import { rowAfterKey } from "@/components/grid/rowKeys";
import type { Band, Card } from "./bands";
import { LANE_NAMES } from "./lanes";

const CARDS_A_PAGE = 6;
const SIDEWAYS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** Where a key leads from a card: along its lane, or to the nearest card beside it. Undefined for other keys. */
export function cardAfterKey(key: string, card: Card, bands: Band[]): Card | undefined {
  const sign = SIDEWAYS[key];
  if (!sign) {
    const lane = bands.flatMap(({ cards }) => cards.filter((other) => other.lane === card.lane));
    const index = rowAfterKey(key, lane.indexOf(card), { count: lane.length, perPage: CARDS_A_PAGE });
    return index === undefined ? undefined : lane[index];
  }
  const ahead = ({ lane }: Card): number => sign * (LANE_NAMES.indexOf(lane) - LANE_NAMES.indexOf(card.lane));
  // Its own row wins over a nearer lane, so that a straight wire is followed past the hops below it.
  const distance = (other: Card): number => ahead(other) + Math.abs(other.y - card.y);
  const beside = bands.find(({ cards }) => cards.includes(card))?.cards.filter((other) => ahead(other) > 0);
  return beside?.sort((a, b) => distance(a) - distance(b))[0] ?? card;
}
