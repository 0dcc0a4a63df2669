/** Stands in for a figure that we do not have. Unknown is never written as 0. */
export const UNKNOWN = "unknown";

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const tenths = new Intl.NumberFormat("en", { minimumFractionDigits: 1, maximumFractionDigits: 1 });

export function formatCount(count: number | null | undefined): string {
  return count == null ? UNKNOWN : whole.format(count);
}

/** Messages a second. A trickle is kept apart from a standstill, since only one of them is a fault. */
export function formatRate(perSecond: number | null | undefined): string {
  if (perSecond == null) return UNKNOWN;
  if (perSecond === 0) return "0";
  if (perSecond < 0.1) return "<0.1";
  return perSecond < 99.95 ? tenths.format(perSecond) : whole.format(perSecond);
}

const BYTE_UNITS = ["B", "KiB", "MiB", "GiB", "TiB"];

export function formatBytes(bytes: number | null | undefined): string {
  if (bytes == null) return UNKNOWN;
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), BYTE_UNITS.length - 1);
  return `${(power === 0 ? whole : tenths).format(bytes / 1024 ** power)} ${BYTE_UNITS[power]}`;
}

/** "1 queue", "1,200 queues". */
export function countOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}
