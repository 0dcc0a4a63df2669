import type { Flow, FlowRate } from "@/api/schema.gen";
import { formatRate } from "@/format/numbers";

export type MaybeRate = FlowRate | null | undefined;

/** A wire has room for only a few digits. */
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** A rate with its doubts, or nothing where the broker counts nothing. */
export function rateText(rate: MaybeRate, unit = "/s"): string {
  if (!rate) return "";
  if (rate.perSecond == null) return "measuring…";
  const figure = rate.perSecond < 10_000 ? formatRate(rate.perSecond) : compact.format(rate.perSecond);
  // "≥ <0.1" would say nothing.
  if (rate.measuring && figure.startsWith("<")) return `> 0${unit}`;
  return `${rate.measuring ? "≥ " : rate.estimated ? "≈ " : ""}${figure}${unit}`;
}

/** A sum has the doubts of its parts. */
export function totalRate(rates: MaybeRate[]): MaybeRate {
  const parts = rates.flatMap((rate) => rate ?? []);
  if (parts.length === 0) return undefined;
  const sum = parts.reduce((total, { perSecond }) => total + (perSecond ?? 0), 0);
  const measuring = parts.some((part) => part.measuring);
  const estimated = parts.some((part) => part.estimated);
  return { perSecond: measuring && sum === 0 ? null : sum, measuring, estimated };
}

/** A line's width in pixels. The scale is fixed, so that one line does not change because another did. */
export function rateWeight(rate: MaybeRate): number {
  return Math.min(1 + 1.8 * Math.log10(1 + (rate?.perSecond ?? 0)), 6);
}

/** True until a second sample gives some client a rate. Queues have theirs sooner, from the grid. */
export function awaitsRates({ edges }: Flow): boolean {
  const counted = edges.filter(({ kind }) => kind === "send" || kind === "deliver");
  return counted.length > 0 && counted.every(({ rate }) => rate?.perSecond == null);
}
