import { Button } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { BellOff, Check, CircleDashed, TrendingDown } from "lucide-react";
import type { ReactNode } from "react";
import type { Alert } from "@/api/schema.gen";
import { Ago, Lasting } from "@/components/Ago";
import { StatusIcon } from "@/components/Status";
import { SEVERITIES } from "@/features/findings/Headline";
import { Summary } from "@/features/findings/Summary";
import { formatMoment } from "@/format/time";
import shared from "../Alerts.module.css";
import { evidenceLocation } from "../evidence";
import type { AlertAction } from "./AlertActionDialog";
import { HAS_MARK } from "./groups";
import classes from "./Open.module.css";

function Marks({
  alert: { missingData, clearSince, acknowledgement, silence },
}: {
  alert: Alert;
}): ReactNode {
  if (!(missingData ?? clearSince ?? acknowledgement ?? silence)) return null;
  return (
    <p className={shared.facts}>
      {missingData && (
        <span className={classes.missing}>
          <CircleDashed size={13} />
          Missing data, so this is as last seen. {missingData}
        </span>
      )}
      {clearSince && (
        <span>
          <TrendingDown size={13} />
          <span>
            Clear <Lasting since={clearSince} />, and resolves if that lasts
          </span>
        </span>
      )}
      {acknowledgement && (
        <span>
          <Check size={13} />
          <span>
            Acknowledged by {acknowledgement.by} <Ago time={acknowledgement.at} />
            {acknowledgement.note && `: ${acknowledgement.note}`}
          </span>
        </span>
      )}
      {silence && (
        <span>
          <BellOff size={13} />
          Silenced by {silence.by} until {formatMoment(silence.endsAt)} · {silence.reason}
        </span>
      )}
    </p>
  );
}

/** With no `onAct`, it can only be read. */
export function AlertRow({ alert, onAct }: { alert: Alert; onAct?(action: AlertAction): void }): ReactNode {
  const buttons = [
    alert.acknowledgement
      ? ({ kind: "takeBack", verb: "Take back", joint: " acknowledgement of" } as const)
      : ({ kind: "acknowledge", verb: "Acknowledge", joint: "" } as const),
    alert.silence
      ? ({ kind: "endSilence", verb: "End silence", joint: " of" } as const)
      : ({ kind: "silence", verb: "Silence", joint: "" } as const),
  ];
  return (
    <li className={classes.row} data-calm={!HAS_MARK.unattended(alert) || undefined}>
      <StatusIcon tone={alert.severity} label={SEVERITIES[alert.severity]} size={16} />
      <div>
        <Link {...evidenceLocation(alert)} preload={false}>
          <Summary text={alert.summary} names={[alert.subject.name]} />
        </Link>
        <Marks alert={alert} />
      </div>
      <Lasting since={alert.since} />
      {onAct && (
        <div className={classes.buttons}>
          {buttons.map(({ kind, verb, joint }, place) => (
            <Button
              // biome-ignore lint/suspicious/noArrayIndexKey: a button keeps the focus as it turns into its opposite
              key={place}
              variant="subtle"
              size="compact-xs"
              h={28}
              aria-label={`${verb}${joint} ${alert.subject.name}`}
              onClick={() => onAct({ kind, alerts: [alert] })}
            >
              {verb}
            </Button>
          ))}
        </div>
      )}
    </li>
  );
}
