import { type ReactNode, useSyncExternalStore } from "react";
import { serverNow } from "@/api/serverClock";
import { formatAgo, formatDuration, formatInstant } from "@/format/time";

const readers = new Set<() => void>();
let ticker: ReturnType<typeof setInterval> | undefined;

/** One timer for the whole page, so that every age on it changes in step. */
function subscribe(reader: () => void): () => void {
  readers.add(reader);
  ticker ??= setInterval(() => {
    for (const notify of readers) notify();
  }, 1000);
  return () => {
    readers.delete(reader);
    if (readers.size > 0) return;
    clearInterval(ticker);
    ticker = undefined;
  };
}

/** The age of a time on the server's clock, kept current, with the exact time on hover. */
export function Ago({ time }: { time: string }): ReactNode {
  const age = useSyncExternalStore(subscribe, () => formatAgo(time, serverNow()));
  return (
    <time dateTime={time} title={formatInstant(time)} style={{ whiteSpace: "nowrap" }}>
      {age}
    </time>
  );
}

/** How long until a time, kept current. */
export function Remaining({ until }: { until: string }): ReactNode {
  const span = useSyncExternalStore(subscribe, () => formatDuration(Date.parse(until) - serverNow()));
  return (
    <time dateTime={until} title={`Until ${formatInstant(until)}`} style={{ whiteSpace: "nowrap" }}>
      {span} left
    </time>
  );
}

/** How long something has been so, kept current. */
export function Lasting({ since }: { since: string }): ReactNode {
  const span = useSyncExternalStore(subscribe, () => formatDuration(serverNow() - Date.parse(since)));
  return (
    <time dateTime={since} title={`Since at least ${formatInstant(since)}`} style={{ whiteSpace: "nowrap" }}>
      for {span}
    </time>
  );
}
