import { ArrowLeft, ArrowRight, LogOut, type LucideIcon, TimerOff, Truck } from "lucide-react";
import type { ReactNode } from "react";
import type { FlowDetail, TimelineKind } from "@/api/schema.gen";
import { serverNow } from "@/api/serverClock";
import { Moment } from "@/components/Moment";
import type { Tone } from "@/components/Status";
import { formatClock } from "@/format/time";
import classes from "./Tracing.module.css";
import { formatLatency } from "./wording";

const ICONS: Record<TimelineKind, LucideIcon> = {
  requested: ArrowRight,
  delivered: Truck,
  replied: ArrowLeft,
  requesterLeft: LogOut,
  deadline: TimerOff,
};

function toneOf(kind: TimelineKind, { state, late }: FlowDetail): Tone {
  if (kind === "replied") return late || state !== "COMPLETED" ? "warning" : "ok";
  if (kind === "requesterLeft") return state === "ORPHANED" ? "warning" : "idle";
  // A deadline is no failure where the reply could not have been seen.
  return kind === "deadline" && (state === "TIMED_OUT" || state === "RESPONDER_DROPPED")
    ? "critical"
    : "idle";
}

export function Timeline({ flow }: { flow: FlowDetail }): ReactNode {
  const legs: Partial<Record<TimelineKind, FlowDetail["request"]>> = {
    requested: flow.request,
    replied: flow.reply,
  };
  return (
    <ol className={classes.timeline} aria-label="Timeline">
      {flow.timeline.map(({ at, kind, summary }, index) => {
        const Icon = ICONS[kind];
        const after = Date.parse(at) - Date.parse(flow.startedAt);
        return (
          <li key={kind} data-tone={toneOf(kind, flow)}>
            <span>
              <Icon size={12} strokeWidth={2.25} />
            </span>
            <p>
              {summary}
              <small>
                <Moment time={at} format={formatClock} estimated={legs[kind]?.estimated} />
                {Date.parse(at) > serverNow() && kind === "deadline" && ", still to come"}
              </small>
            </p>
            {index > 0 && (
              <data value={after}>
                {after < 0 ? "−" : "+"}
                {formatLatency(Math.abs(after))}
              </data>
            )}
          </li>
        );
      })}
    </ol>
  );
}
