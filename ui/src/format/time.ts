const UNITS = [
  { seconds: 86_400, from: 2, symbol: "d" },
  { seconds: 3_600, from: 2, symbol: "h" },
  { seconds: 60, from: 1, symbol: "min" },
];

/** A length of time in its one most useful unit, rounded down. */
export function formatDuration(milliseconds: number): string {
  const seconds = Math.max(0, milliseconds / 1000);
  const unit = UNITS.find((candidate) => seconds >= candidate.seconds * candidate.from);
  return unit ? `${Math.floor(seconds / unit.seconds)} ${unit.symbol}` : `${Math.floor(seconds)} s`;
}

export function formatAgo(time: string | number, now: number): string {
  const elapsed = now - new Date(time).getTime();
  return elapsed < 1000 ? "just now" : `${formatDuration(elapsed)} ago`;
}

const instant = new Intl.DateTimeFormat(undefined, {
  dateStyle: "medium",
  timeStyle: "long",
  hourCycle: "h23",
});
const day = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

export function formatInstant(time: string | number): string {
  return instant.format(new Date(time));
}

export function formatDay(time: string): string {
  return day.format(new Date(time));
}

const moment = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  second: "2-digit",
  hourCycle: "h23",
});

/** Short enough for a column: no year and no zone. */
export function formatMoment(time: string): string {
  return moment.format(new Date(time));
}

const clock = new Intl.DateTimeFormat(undefined, {
  hour: "2-digit",
  minute: "2-digit",
  second: "2-digit",
  fractionalSecondDigits: 3,
  hourCycle: "h23",
});

/** The time of day to the millisecond, for events that lie close together. */
export function formatClock(time: string): string {
  return clock.format(new Date(time));
}

/** The value of a `datetime-local` field, which is in this device's zone. */
export function toLocalField(time: string): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}
