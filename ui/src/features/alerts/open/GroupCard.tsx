import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { BellOff, Check, Undo2 } from "lucide-react";
import { type ReactNode, useId } from "react";
import { clustersQuery } from "@/api/clusters";
import type { AlertOverflow } from "@/api/schema.gen";
import { Panel } from "@/components/Page";
import { useFirstFew } from "@/components/useFirstFew";
import { EnvironmentTag } from "@/features/cluster/EnvironmentTag";
import { countOf, formatCount } from "@/format/numbers";
import type { AlertAction } from "./AlertActionDialog";
import { AlertRow } from "./AlertRow";
import { type AlertGroup, HAS_MARK } from "./groups";
import classes from "./Open.module.css";

const SHOWN_AT_FIRST = { amongOthers: 5, alone: 12 };

function tally(group: AlertGroup): string {
  const marks = [
    ["acknowledged", "acknowledged"],
    ["silenced", "silenced"],
    ["missing", "missing data"],
  ] as const;
  const marked = marks.flatMap(([mark, words]) => {
    const count = group.filter(HAS_MARK[mark]).length;
    return count > 0 ? `${formatCount(count)} ${words}` : [];
  });
  const isUnheard = group.some(HAS_MARK.unattended) && group.every(({ notifiedAt }) => !notifiedAt);
  return [countOf(group.length, "alert"), ...marked, ...(isUnheard ? ["nobody notified yet"] : [])].join(
    " · ",
  );
}

interface GroupCardProps {
  group: AlertGroup;
  overflow?: AlertOverflow;
  /** It has its section to itself, and so more room. */
  isAlone: boolean;
  onAct(action: AlertAction): void;
}

export function GroupCard({ group, overflow, isAlone, onAct }: GroupCardProps): ReactNode {
  const [{ ruleName, clusterId, clusterName }] = group;
  const cluster = useQuery(clustersQuery).data?.find(({ id }) => id === clusterId);
  const mayManage = cluster?.permissions.includes("alerts.manage");
  const [shown, more] = useFirstFew(group, isAlone ? SHOWN_AT_FIRST.alone : SHOWN_AT_FIRST.amongOthers);
  const [first, ...rest] = group.filter(({ acknowledgement }) => !acknowledgement);
  const headingId = useId();
  return (
    <article aria-labelledby={headingId}>
      <Panel>
        <header className={classes.heading}>
          <h3 id={headingId}>
            {ruleName} <span>{clusterName}</span> <EnvironmentTag environment={cluster?.environment} />
          </h3>
          <p>{tally(group)}</p>
          {mayManage && group.length > 1 && (
            <div className={classes.actions}>
              <Button
                variant="subtle"
                leftSection={first ? <Check size={14} /> : <Undo2 size={14} />}
                onClick={() =>
                  onAct(
                    first
                      ? { kind: "acknowledge", alerts: [first, ...rest] }
                      : { kind: "takeBack", alerts: group },
                  )
                }
              >
                {first ? "Acknowledge all" : "Take all back"}
              </Button>
              <Button
                variant="subtle"
                leftSection={<BellOff size={14} />}
                onClick={() => onAct({ kind: "silenceRule", alerts: group })}
              >
                Silence rule
              </Button>
            </div>
          )}
        </header>
        <ul className={classes.rows}>
          {shown.map((alert) => (
            <AlertRow key={alert.id} alert={alert} onAct={mayManage ? onAct : undefined} />
          ))}
        </ul>
        {(more || overflow) && (
          <div className={classes.footer}>
            {more}
            {overflow && (
              <p>
                {formatCount(overflow.omittedCount)} more match and have no alert: the rule is at{" "}
                <code>alerts.max-per-rule</code>.
              </p>
            )}
          </div>
        )}
      </Panel>
    </article>
  );
}
