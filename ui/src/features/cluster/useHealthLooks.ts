import type { Look } from "@/components/Status";
import { useOutdated } from "@/features/live/useOutdated";
import { HEALTH, type Standing } from "./states";

const OUTDATED: Record<Standing, Look> = { ...HEALTH, ok: { label: "Unknown", tone: "unknown" } };

/** How a cluster's health is shown. Old news of trouble still stands, but old news of health does not. */
export function useHealthLooks(): Record<Standing, Look> {
  return useOutdated() ? OUTDATED : HEALTH;
}
