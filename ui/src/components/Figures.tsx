import { VisuallyHidden } from "@mantine/core";
import type { ReactNode } from "react";
import { formatCount, formatRate, UNKNOWN } from "@/format/numbers";
import classes from "./Figures.module.css";

interface FigureProps {
  value: number | null | undefined;
  format?: (value: number) => string;
  stale?: boolean;
  /** A total that lacks some node's part. */
  partial?: boolean;
}

const DOUBTS = {
  stale: "Stale: it rests on the last figures of a node that no longer answers",
  partial: "Partial: not every node answered",
};

/** A number. Zeros recede so that the eye lands on what is not zero; unknown and stale say so. */
export function Figure({ value, format = formatCount, stale, partial }: FigureProps): ReactNode {
  if (value == null) return <span className={classes.unknown}>{UNKNOWN}</span>;
  const doubt = stale ? "stale" : partial ? "partial" : undefined;
  return (
    <data
      value={value}
      className={value === 0 ? classes.zero : undefined}
      data-stale={doubt}
      title={doubt && DOUBTS[doubt]}
    >
      {format(value)}
      {doubt && <VisuallyHidden> ({doubt})</VisuallyHidden>}
    </data>
  );
}

export function Rate(props: Omit<FigureProps, "format">): ReactNode {
  return <Figure {...props} format={formatRate} />;
}

/** Nothing to show, which is neither zero nor unknown. */
export function Absent({ meaning }: { meaning: string }): ReactNode {
  return (
    <span className={classes.zero} role="img" aria-label={meaning} title={meaning}>
      –
    </span>
  );
}

interface DepthProps {
  total: number | null | undefined;
  /** The part of the total that is old. */
  staleCount: number;
  /** Some node's part is old, even if that part is 0. */
  stale: boolean;
  partial?: boolean;
  /** Draws a bar, which this depth fills. */
  scale?: number;
}

/** A total of messages, which reads "60, of which 30 stale" when part of it is old. */
export function Depth({ total, staleCount, stale, partial, scale }: DepthProps): ReactNode {
  const fresh = (total ?? 0) - staleCount;
  const width = (part: number): string => `${(100 * part) / Math.max(scale ?? 0, 1)}%`;
  return (
    <span className={classes.depth} data-with-bar={scale === undefined ? undefined : true}>
      {scale !== undefined && (
        <span className={classes.bar} aria-hidden="true">
          {fresh > 0 && <span style={{ width: width(fresh) }} />}
          {staleCount > 0 && <span style={{ width: width(staleCount) }} data-stale />}
        </span>
      )}
      <Figure value={total} {...(staleCount === 0 && { stale, partial })} />
      {staleCount > 0 && (
        <small>
          <VisuallyHidden>, </VisuallyHidden>
          {fresh > 0 ? `of which ${formatCount(staleCount)} stale` : "all stale"}
        </small>
      )}
    </span>
  );
}

export function Stats({ children }: { children: ReactNode }): ReactNode {
  return <dl className={classes.stats}>{children}</dl>;
}

export function Stat({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}
