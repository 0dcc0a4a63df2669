import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { Alert } from "@/api/schema.gen";
import { CellText, type Column, StackedCell } from "@/components/grid/ColumnTable";
import table from "@/components/grid/ColumnTable.module.css";
import { Moment } from "@/components/Moment";
import { Status, StatusIcon } from "@/components/Status";
import { SEVERITIES } from "@/features/findings/Headline";
import { Summary } from "@/features/findings/Summary";
import type { AlertView } from "../alertView";
import { ENDINGS, firedFor } from "./endings";

function headline({ id, summary }: Alert, active: boolean, text: ReactNode): ReactNode {
  return (
    <Link
      to="/alerts/history"
      search={(view: AlertView) => ({ ...view, open: id })}
      title={summary}
      aria-haspopup="dialog"
      className={table.headline}
      tabIndex={active ? 0 : -1}
      resetScroll={false}
      preload={false}
      replace
    >
      {text}
    </Link>
  );
}

function ended({ resolvedAt }: Alert): ReactNode {
  return resolvedAt && <Moment time={resolvedAt} />;
}

/** Only a recovery is green: the other endings say nothing of whether the trouble is over. */
export function whyEnded({ ending }: Alert): ReactNode {
  return ending && <Status tone={ending === "recovered" ? "ok" : "idle"}>{ENDINGS[ending] ?? ending}</Status>;
}

export const WIDE_COLUMNS: Column<Alert>[] = [
  { label: "Ended", width: 150, cell: ended },
  {
    label: "Alert",
    width: 240,
    grow: 10,
    cell: (alert, active) => (
      <>
        <StatusIcon tone={alert.severity} label={SEVERITIES[alert.severity]} />
        {headline(alert, active, <Summary text={alert.summary} names={[alert.subject.name]} />)}
      </>
    ),
  },
  { label: "Fired for", kind: "figure", width: 90, cell: firedFor },
  { label: "Why it ended", width: 156, cell: whyEnded },
  { label: "Rule", width: 140, grow: 2, cell: (alert) => <CellText text={alert.ruleName} /> },
  { label: "Cluster", width: 130, grow: 2, cell: (alert) => <CellText text={alert.clusterName} /> },
];

export const PHONE_COLUMNS: Column<Alert>[] = [
  {
    label: "Alert",
    width: 180,
    grow: 1,
    // The sentence would be cut short before the end of the name.
    cell: (alert, active) => (
      <StackedCell headline={headline(alert, active, alert.subject.name)}>
        {ended(alert)} · {alert.ruleName}
      </StackedCell>
    ),
  },
  { label: "Why it ended", width: 150, cell: whyEnded },
];
