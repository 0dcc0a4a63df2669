import { countOf } from "./numbers";

export const UNIT_SECONDS = { second: 1, minute: 60, hour: 3600, day: 86_400 };
export type Unit = keyof typeof UNIT_SECONDS;

/** A length of time as it is typed. */
export interface Span {
  amount: string;
  unit: Unit;
}

/** In the largest unit that loses nothing. */
export function spanOf(seconds: number): Span {
  const fits = (unit: Unit): boolean => seconds % UNIT_SECONDS[unit] === 0;
  const unit = seconds === 0 ? "minute" : ((["day", "hour", "minute"] as const).find(fits) ?? "second");
  return { amount: String(seconds / UNIT_SECONDS[unit]), unit };
}

export function secondsOf({ amount, unit }: Span): number {
  return Math.round(Number(amount) * UNIT_SECONDS[unit]);
}

/** "90 seconds", "1 hour". */
export function exactDuration(seconds: number): string {
  const { amount, unit } = spanOf(seconds);
  return countOf(Number(amount), unit);
}
