import type { ReactNode } from "react";
import { formatInstant, formatMoment } from "@/format/time";

interface MomentProps {
  time: string;
  /** It is not from a broker's clock. */
  estimated?: boolean;
  format?(time: string): string;
}

/** A time short enough for a column, with all of it on hover. */
export function Moment({ time, estimated, format = formatMoment }: MomentProps): ReactNode {
  return (
    <time dateTime={time} title={`${formatInstant(time)}${estimated ? " (estimated)" : ""}`}>
      {estimated && "≈ "}
      {format(time)}
    </time>
  );
}
