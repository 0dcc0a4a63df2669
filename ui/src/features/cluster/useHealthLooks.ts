import type { Health } from "@/api/schema.gen";
import { useOutdated } from "@/features/live/useOutdated";
import { HEALTH, type StateLook } from "./states";

const OUTDATED: Record<Health, StateLook> = { ...HEALTH, ok: { label: "Unknown", tone: "unknown" } };

/** How a cluster's health is shown. Old news of trouble still stands, but old news of health does not. */
export function useHealthLooks(): Record<Health, StateLook> {
  return useOutdated() ? OUTDATED : HEALTH;
}
