import type { NewCapture } from "@/api/schema.gen";
import { type Span, secondsOf } from "@/format/span";

const KIB = 1024;

/** As they are typed. `scale` turns that into the server's unit. A blank one takes the server's default. */
export const LIMITS = {
  maxBodyBytes: { label: "Body kept, in KiB", usual: "64", min: 0, max: 512, scale: KIB },
  retentionHours: { label: "Kept for, in hours", usual: "24", min: 1, max: 720, scale: 1 },
  quotaMegabytes: { label: "Storage quota, in MiB", usual: "256", min: 1, max: undefined, scale: 1 },
  ringSize: { label: "Copies in each ring", usual: "100,000", min: 1, max: 1_000_000, scale: 1 },
  ringBytes: {
    label: "Memory of each ring, in KiB",
    usual: "Sized to fit",
    min: 64,
    max: undefined,
    scale: KIB,
  },
  ringSeconds: { label: "Wait in a ring, in seconds", usual: "3,600", min: 5, max: 86_400, scale: 1 },
};

export type Limit = keyof typeof LIMITS;
export const LIMIT_NAMES = Object.keys(LIMITS) as Limit[];

export interface CaptureDraft {
  pattern: string;
  filter: string;
  duration: Span;
  limits: Partial<Record<Limit, string>>;
}

export const NEW_CAPTURE: CaptureDraft = {
  pattern: "",
  filter: "",
  duration: { amount: "1", unit: "hour" },
  limits: {},
};

/** Blank is not 0. */
export function readAmount(typed: string | undefined, scale = 1): number | undefined {
  return typed?.trim() ? Math.round(Number(typed) * scale) : undefined;
}

export function requestOf({ pattern, filter, duration, limits }: CaptureDraft): NewCapture {
  return {
    pattern: pattern.trim(),
    filter: filter.trim() || undefined,
    durationSeconds: secondsOf(duration),
    ...Object.fromEntries(LIMIT_NAMES.map((name) => [name, readAmount(limits[name], LIMITS[name].scale)])),
  };
}
