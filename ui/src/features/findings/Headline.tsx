import type { ReactNode } from "react";
import type { Finding, Severity } from "@/api/schema.gen";
import { Lasting } from "@/components/Ago";
import { StatusIcon, Tag } from "@/components/Status";
import classes from "./Headline.module.css";

export const SEVERITIES: Record<Severity, string> = {
  critical: "Critical",
  warning: "Warning",
  info: "Information",
};

interface HeadlineProps {
  finding: Finding;
  /** Where it is, in a list of several clusters. */
  place?: ReactNode;
  /** The sign of what a click does. */
  children?: ReactNode;
}

/** A finding as one line, which reads the same on every screen. */
export function Headline({ finding, place, children }: HeadlineProps): ReactNode {
  const { severity, accepted, summary, stale, since } = finding;
  return (
    <span className={classes.headline}>
      <StatusIcon
        tone={accepted ? "idle" : finding.kind === "tooLittleData" ? "unknown" : severity}
        label={accepted ? "Accepted" : SEVERITIES[severity]}
        size={16}
      />
      <strong>{summary}</strong>{" "}
      <span className={classes.aside}>
        {stale && <Tag tone="warning">stale</Tag>} {place} <Lasting since={since} />
      </span>
      {children}
    </span>
  );
}
