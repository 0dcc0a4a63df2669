import { RefreshCw, WifiOff } from "lucide-react";
import type { ReactNode } from "react";
import { StatusIcon, type Tone } from "@/components/Status";
import type { ConnectionState } from "./connection";
import classes from "./live.module.css";
import { useOutdated } from "./useOutdated";

const LOOKS: Record<
  ConnectionState | "outdated",
  { label: string; tone: Tone; mark: ReactNode; meaning: string }
> = {
  connecting: {
    label: "Connecting",
    tone: "unknown",
    mark: <StatusIcon tone="unknown" size={12} />,
    meaning: "Opening the event stream.",
  },
  live: {
    label: "Live",
    tone: "ok",
    mark: <span className={classes.dot} />,
    meaning: "Changes appear as the server sees them.",
  },
  polling: {
    label: "Polling",
    tone: "warning",
    mark: <RefreshCw size={12} />,
    meaning: "The event stream is down, so the console asks every 5 seconds until it is back.",
  },
  outdated: {
    label: "Out of date",
    tone: "critical",
    mark: <StatusIcon tone="critical" size={12} />,
    meaning: "The server cannot give current data. The console keeps trying.",
  },
  offline: {
    label: "Offline",
    tone: "critical",
    mark: <WifiOff size={12} />,
    meaning: "The server does not answer. The console keeps trying.",
  },
};

export function LiveIndicator({ state }: { state: ConnectionState }): ReactNode {
  // The stream stays open while the server's database is away.
  const outdated = useOutdated() && state !== "offline";
  const { label, tone, mark, meaning } = LOOKS[outdated ? "outdated" : state];
  return (
    <span className={classes.indicator} data-tone={tone} role="status" aria-label="Updates" title={meaning}>
      {mark}
      {label}
    </span>
  );
}
