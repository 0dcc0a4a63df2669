import type { ReactNode } from "react";
import type { Finding, Severity } from "@/api/schema.gen";
import { Lasting } from "@/components/Ago";
import { StatusIcon, Tag } from "@/components/Status";
import classes from "./Headline.module.css";
import { Summary } from "./Summary";

export const SEVERITIES: Record<Severity, string> = {
  critical: "Critical",
  warning: "Warning",
  info: "Information",
};

/** What it may be about, the most specific first. */
export const namesOf = ({ queue, address, nodeName }: Finding) => [queue?.name, address, nodeName];

export function FindingIcon({ finding: { accepted, kind, severity } }: { finding: Finding }): ReactNode {
  return (
    <StatusIcon
      tone={accepted ? "idle" : kind === "tooLittleData" ? "unknown" : severity}
      label={accepted ? "Accepted" : SEVERITIES[severity]}
      size={16}
    />
  );
}

interface HeadlineProps {
  finding: Finding;
  /** Where it is, in a list of several clusters. */
  place?: ReactNode;
  /** The sign of what a click does. */
  children?: ReactNode;
}

/** A finding as one line, which reads the same on every screen. */
export function Headline({ finding, place, children }: HeadlineProps): ReactNode {
  const { summary, stale, since } = finding;
  return (
    <span className={classes.headline}>
      <FindingIcon finding={finding} />
      <Summary text={summary} names={namesOf(finding)} />{" "}
      <span className={classes.aside}>
        {stale && <Tag tone="warning">stale</Tag>} {place} <Lasting since={since} />
      </span>
      {children}
    </span>
  );
}
