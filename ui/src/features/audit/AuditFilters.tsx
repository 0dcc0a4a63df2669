import { NativeSelect, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { auditFacetsQuery } from "@/api/audit";
import { clustersQuery } from "@/api/clusters";
import { toLocalField } from "@/format/time";
import classes from "./Audit.module.css";
import { actionLabel } from "./actions";
import { type AuditView, OUTCOMES, readInstant, type TimeChoice } from "./auditView";
import { OUTCOME_LOOKS } from "./entries";

const TIMES: [TimeChoice, string][] = [
  ["1h", "Last hour"],
  ["24h", "Last 24 hours"],
  ["7d", "Last 7 days"],
  ["30d", "Last 30 days"],
  ["custom", "Custom range"],
];

interface FilterProps<Value> {
  label: string;
  options: [value: Value, label: string][];
  value: Value | undefined;
  onChange(value: Value | undefined): void;
}

function Filter<Value extends string>({ label, options, value, onChange }: FilterProps<Value>): ReactNode {
  const data = [["", `Any ${label.toLowerCase()}`] as const, ...options].map(([value, label]) => ({
    value,
    label,
  }));
  // A link may name a removed cluster, or a user from long ago.
  if (value && !data.some((option) => option.value === value)) data.push({ value, label: value });
  return (
    <NativeSelect
      className={classes.filter}
      size="xs"
      aria-label={label}
      data-chosen={value ? true : undefined}
      data={data}
      value={value ?? ""}
      onChange={({ target }) => onChange((target.value as Value) || undefined)}
    />
  );
}

interface AuditFiltersProps {
  view: AuditView;
  onChange(change: AuditView): void;
}

function CustomRange({ view, onChange }: AuditFiltersProps): ReactNode {
  const backwards = view.from && view.to && view.from >= view.to;
  return (["from", "to"] as const).map((end) => (
    <TextInput
      key={end}
      className={classes.instant}
      type="datetime-local"
      size="xs"
      max="9999-12-31T23:59"
      label={end === "from" ? "From" : "To"}
      error={end === "to" && backwards && "Must be after the start"}
      // Uncontrolled, since a half-typed date has no value for the URL to hold.
      defaultValue={view[end] && toLocalField(view[end])}
      onChange={({ target }) => onChange({ [end]: readInstant(target.value) })}
    />
  ));
}

export function AuditFilters({ view, onChange }: AuditFiltersProps): ReactNode {
  const facets = useQuery(auditFacetsQuery).data;
  const actions = facets?.actions.map((action): [string, string] => [action, actionLabel(action)]) ?? [];
  const clusters = useQuery(clustersQuery).data?.toSorted((a, b) => a.name.localeCompare(b.name)) ?? [];
  return (
    <>
      <Filter
        label="User"
        options={facets?.actors.map((actor) => [actor, actor]) ?? []}
        value={view.actor}
        onChange={(actor) => onChange({ actor })}
      />
      <Filter
        label="Action"
        options={actions.toSorted(([, a], [, b]) => a.localeCompare(b))}
        value={view.action}
        onChange={(action) => onChange({ action })}
      />
      <Filter
        label="Outcome"
        options={OUTCOMES.map((outcome) => [outcome, OUTCOME_LOOKS[outcome].label])}
        value={view.outcome}
        onChange={(outcome) => onChange({ outcome })}
      />
      <Filter
        label="Cluster"
        options={clusters.map(({ id, name }) => [id, name])}
        value={view.clusterId}
        onChange={(clusterId) => onChange({ clusterId })}
      />
      <Filter
        label="Time"
        options={TIMES}
        value={view.time}
        onChange={(time) => onChange({ time, from: undefined, to: undefined })}
      />
      {view.time === "custom" && (
        <div className={classes.range}>
          <CustomRange view={view} onChange={onChange} />
        </div>
      )}
    </>
  );
}
