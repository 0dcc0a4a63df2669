import { ArrowLeftRight, type LucideIcon, RotateCw, Split, UserRound } from "lucide-react";
import type { HistoryAxis, Marker, MarkerKind } from "@/api/schema.gen";
import type { Tone } from "@/components/Status";
import { shareAt, stepAt } from "./steps";

export const MARKER_LOOKS: Record<MarkerKind, { label: string; icon: LucideIcon; tone: Tone }> = {
  restart: { label: "Restart", icon: RotateCw, tone: "warning" },
  failover: { label: "Failover", icon: ArrowLeftRight, tone: "warning" },
  splitBrain: { label: "Split brain", icon: Split, tone: "critical" },
  action: { label: "Action", icon: UserRound, tone: "idle" },
};

/** Those within `reach` steps of one. */
export function markersNear(markers: Marker[], axis: HistoryAxis, step: number, reach = 0): Marker[] {
  return markers.filter(({ at }) => Math.abs(stepAt(axis, Date.parse(at)) - step) <= reach);
}

const GRAVEST_FIRST: MarkerKind[] = ["splitBrain", "failover", "restart", "action"];

export interface Bunch {
  /** The one that is drawn for them all. */
  gravest: Marker;
  count: number;
}

/** Joins markers until those that are drawn lie `apart`, as a share of the width. The gravest keep their place. */
export function bunchMarkers(markers: Marker[], axis: HistoryAxis, apart: number): Bunch[] {
  const place = ({ at }: Marker): number => shareAt(axis, Date.parse(at));
  const rank = ({ kind }: Marker): number => GRAVEST_FIRST.indexOf(kind);
  const bunches: Bunch[] = [];
  for (const marker of markers.toSorted((a, b) => rank(a) - rank(b))) {
    const near = bunches.find(({ gravest }) => Math.abs(place(gravest) - place(marker)) < apart);
    if (near) near.count += 1;
    else bunches.push({ gravest: marker, count: 1 });
  }
  return bunches;
}
