import { useOutdated } from "@/features/live/useOutdated";
import { HEALTH, type Standing, type StateLook } from "./states";

const OUTDATED: Record<Standing, StateLook> = { ...HEALTH, ok: { label: "Unknown", tone: "unknown" } };

/** How a cluster's health is shown. Old news of trouble still stands, but old news of health does not. */
export function useHealthLooks(): Record<Standing, StateLook> {
  return useOutdated() ? OUTDATED : HEALTH;
}
