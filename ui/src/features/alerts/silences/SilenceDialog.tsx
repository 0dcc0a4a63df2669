import { Input, NativeSelect, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { createSilence, refreshAlerts, rulesQuery } from "@/api/alerts";
import type { Alert, AlertScope } from "@/api/schema.gen";
import { DurationField } from "@/components/DurationField";
import { Segments } from "@/components/Segments";
import { EditDialog } from "@/features/changes/EditDialog";
import { secondsOf, spanOf } from "@/format/span";
import shared from "../Alerts.module.css";
import { ScopeFields, useManageableScopes } from "../ScopeFields";

const LENGTHS: [seconds: number | undefined, label: string][] = [
  [1800, "30 min"],
  [7200, "2 h"],
  [28_800, "8 h"],
  [86_400, "1 day"],
  [undefined, "Other"],
];

interface SilenceDialogProps {
  /** The alert that it was asked for from. With none, the user says what it covers. */
  from?: { alert: Alert; wholeRule: boolean };
  onClose(): void;
}

export function SilenceDialog({ from, onClose }: SilenceDialogProps): ReactNode {
  const [widest = {}] = useManageableScopes();
  const [aim, setAim] = useState<{ scope?: AlertScope; queues: string }>({ queues: "" });
  const [ruleId, setRuleId] = useState("");
  const [length, setLength] = useState<number | undefined>(7200);
  const [span, setSpan] = useState(spanOf(3 * 86_400));
  const [reason, setReason] = useState("");
  const rules = useQuery(rulesQuery).data ?? [];
  const chosen = { scope: aim.scope ?? widest, queues: aim.queues };
  const covered = from
    ? {
        scope: { clusterId: from.alert.clusterId },
        ...(from.wholeRule ? { ruleId: from.alert.ruleId } : { alertId: from.alert.id }),
      }
    : { ...chosen, ruleId: ruleId || undefined };

  return (
    <EditDialog
      title={from ? `Silence ${from.wholeRule ? "a rule" : "an alert"}` : "New silence"}
      change={createSilence({ ...covered, durationSeconds: length ?? secondsOf(span), reason })}
      confirmLabel="Silence"
      refresh={refreshAlerts}
      onClose={onClose}
    >
      <div style={{ overflowWrap: "anywhere" }}>
        {from && (
          <p>
            {from.alert.ruleName}:{" "}
            {from.wholeRule ? "all its alerts in this cluster, new ones too" : from.alert.subject.name}
          </p>
        )}
        <p className={shared.quiet}>
          Notifications are held back. The alerts still show here, and still resolve.
        </p>
      </div>
      {!from && (
        <>
          <NativeSelect
            label="Rule"
            data-autofocus
            data={[
              { value: "", label: "Every rule" },
              ...rules.map(({ id, definition }) => ({ value: id, label: definition.name })),
            ]}
            value={ruleId}
            onChange={({ target }) => setRuleId(target.value)}
          />
          <ScopeFields value={chosen} onChange={setAim} />
        </>
      )}
      <Input.Wrapper label="For" labelElement="div">
        <Segments label="For" options={LENGTHS} value={length} onChange={setLength} />
      </Input.Wrapper>
      {!length && <DurationField label="Length" min={1} maxDays={90} value={span} onChange={setSpan} />}
      <TextInput
        label="Reason"
        placeholder="For whoever wonders why it is quiet"
        required
        pattern=".*\S.*"
        maxLength={500}
        data-autofocus
        value={reason}
        onChange={({ target }) => setReason(target.value)}
      />
    </EditDialog>
  );
}
