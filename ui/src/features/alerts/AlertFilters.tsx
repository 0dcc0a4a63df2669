import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { rulesQuery } from "@/api/alerts";
import { clustersQuery } from "@/api/clusters";
import type { Alert } from "@/api/schema.gen";
import frame from "@/components/grid/GridScreen.module.css";
import { SearchField } from "@/components/grid/SearchField";
import { SelectFilter } from "@/components/grid/SelectFilter";
import { useView } from "@/routes/useView";
import shared from "./Alerts.module.css";
import { type AlertView, readAlertView } from "./alertView";

export function isFiltered({ cluster, rule, q, mark, time }: AlertView): boolean {
  return Boolean(cluster ?? rule ?? q ?? mark ?? time);
}

/** The first name given for an id is kept. */
function byName(names: [id: string, name: string][]): [string, string][] {
  return [...new Map(names.toReversed())].sort(([, a], [, b]) => a.localeCompare(b));
}

interface AlertFiltersProps {
  /** Those on screen, which may be of a rule or cluster that is gone. */
  alerts: Alert[];
  onLeaveDown(): void;
  /** The screen's own filters. */
  children: ReactNode;
}

export function AlertFilters({ alerts, onLeaveDown, children }: AlertFiltersProps): ReactNode {
  const { view, onChange } = useView(readAlertView);
  const navigate = useNavigate();
  const clusters = useQuery(clustersQuery).data ?? [];
  const rules = useQuery(rulesQuery).data ?? [];
  return (
    <div className={`${frame.toolbar} ${shared.filters}`}>
      <SearchField
        label="Search alerts"
        placeholder="Queue or node"
        value={view.q}
        onChange={(q) => onChange({ q })}
        onLeaveDown={onLeaveDown}
      />
      <SelectFilter
        label="Cluster"
        options={byName([
          ...clusters.map(({ id, name }): [string, string] => [id, name]),
          ...alerts.map(({ clusterId, clusterName }): [string, string] => [clusterId, clusterName]),
        ])}
        value={view.cluster}
        onChange={(cluster) => onChange({ cluster })}
      />
      <SelectFilter
        label="Rule"
        options={byName([
          ...rules.map(({ id, definition }): [string, string] => [id, definition.name]),
          ...alerts.map(({ ruleId, ruleName }): [string, string] => [ruleId, ruleName]),
        ])}
        value={view.rule}
        onChange={(rule) => onChange({ rule })}
      />
      {children}
      {isFiltered(view) && (
        <div className={frame.actions}>
          <Button
            leftSection={<X size={14} />}
            onClick={() => navigate({ to: ".", search: {}, replace: true })}
          >
            Clear
          </Button>
        </div>
      )}
    </div>
  );
}
