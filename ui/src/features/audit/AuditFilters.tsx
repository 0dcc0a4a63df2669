import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { auditFacetsQuery } from "@/api/audit";
import { clustersQuery } from "@/api/clusters";
import { SelectFilter } from "@/components/grid/SelectFilter";
import { TimeFilter } from "@/components/grid/TimeFilter";
import { actionLabel } from "./actions";
import { type AuditView, OUTCOMES } from "./auditView";
import { OUTCOME_LOOKS } from "./entries";

interface AuditFiltersProps {
  view: AuditView;
  onChange(change: AuditView): void;
}

export function AuditFilters({ view, onChange }: AuditFiltersProps): ReactNode {
  const facets = useQuery(auditFacetsQuery).data;
  const actions = facets?.actions.map((action): [string, string] => [action, actionLabel(action)]) ?? [];
  const clusters = useQuery(clustersQuery).data?.toSorted((a, b) => a.name.localeCompare(b.name)) ?? [];
  return (
    <>
      <SelectFilter
        label="User"
        options={facets?.actors.map((actor) => [actor, actor]) ?? []}
        value={view.actor}
        onChange={(actor) => onChange({ actor })}
      />
      <SelectFilter
        label="Action"
        options={actions.toSorted(([, a], [, b]) => a.localeCompare(b))}
        value={view.action}
        onChange={(action) => onChange({ action })}
      />
      <SelectFilter
        label="Outcome"
        options={OUTCOMES.map((outcome) => [outcome, OUTCOME_LOOKS[outcome].label])}
        value={view.outcome}
        onChange={(outcome) => onChange({ outcome })}
      />
      <SelectFilter
        label="Cluster"
        options={clusters.map(({ id, name }) => [id, name])}
        value={view.clusterId}
        onChange={(clusterId) => onChange({ clusterId })}
      />
      <TimeFilter range={view} presets={["1h", "24h", "7d", "30d"]} onChange={onChange} />
    </>
  );
}
