import { ArrowLeftRight, type LucideIcon, RotateCw, Split, UserRound } from "lucide-react";
import type { HistoryAxis, Marker, MarkerKind } from "@/api/schema.gen";
import type { Tone } from "@/components/Status";
import { stepAt } from "./steps";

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
