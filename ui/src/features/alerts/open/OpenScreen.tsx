import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useRef, useState } from "react";
import { openAlertsQuery } from "@/api/alerts";
import type { AlertPage } from "@/api/schema.gen";
import { SelectFilter } from "@/components/grid/SelectFilter";
import { Loaded } from "@/components/Loaded";
import { Notice, Notices } from "@/components/Notice";
import { Page, Section } from "@/components/Page";
import { useMaySomewhere } from "@/features/permissions/usePermissions";
import { LinkButton } from "@/features/shell/LinkButton";
import { useTitle } from "@/features/shell/useTitle";
import { formatCount } from "@/format/numbers";
import { useView } from "@/routes/useView";
import { AlertFilters } from "../AlertFilters";
import shared from "../Alerts.module.css";
import { MARKS, type Mark, readAlertView } from "../alertView";
import { ReachNotices } from "../ReachNotices";
import { type AlertAction, AlertActionDialog } from "./AlertActionDialog";
import { GroupCard } from "./GroupCard";
import { groupAlerts, groupKey, matching } from "./groups";
import { NoAlerts } from "./NoAlerts";

const MARK_LABELS: Record<Mark, string> = {
  unattended: "Unattended",
  acknowledged: "Acknowledged",
  silenced: "Silenced",
  missing: "Missing data",
};

const SECTIONS = [
  { state: "firing", title: "Firing" },
  { state: "pending", title: "Pending", description: "These fire if they last as long as their rule asks." },
] as const;

function Gaps({ page }: { page: AlertPage }): ReactNode {
  const total = page.firingCount + page.pendingCount;
  return (
    <>
      {page.unwatchedClusters.length > 0 && (
        <Notice
          tone="critical"
          title={`No worker is watching ${page.unwatchedClusters.join(", ")}.`}
          action={<LinkButton to="/status">See the workers</LinkButton>}
        >
          <p>No alert can start or end there until one does.</p>
        </Notice>
      )}
      {page.nextCursor && (
        <Notice
          tone="info"
          title={`These are the worst ${formatCount(page.items.length)} of ${formatCount(total)}.`}
        >
          <p>Search covers only these. Choose a cluster or a rule for the rest.</p>
        </Notice>
      )}
    </>
  );
}

export function OpenScreen(): ReactNode {
  useTitle("Alerts");
  const { view, onChange } = useView(readAlertView);
  const criteria = { clusterId: view.cluster, ruleId: view.rule };
  const query = useQuery({ ...openAlertsQuery(criteria), placeholderData: keepPreviousData });
  // Kept here, since the row that asked for it may resolve while its dialog is open.
  const [action, setAction] = useState<AlertAction>();
  const mayManage = useMaySomewhere()("alerts.manage");
  const list = useRef<HTMLDivElement>(null);
  const alerts = matching(query.data?.items ?? [], view);
  const sections = SECTIONS.map(({ state, ...section }) => {
    const own = alerts.filter((alert) => alert.state === state);
    return { ...section, state, count: own.length, groups: groupAlerts(own) };
  }).filter(({ count }) => count > 0);

  return (
    <div ref={list} style={{ display: "contents" }}>
      <AlertFilters
        alerts={alerts}
        onLeaveDown={() => list.current?.querySelector<HTMLElement>("li a")?.focus()}
      >
        <SelectFilter
          label="State"
          options={MARKS.map((mark) => [mark, MARK_LABELS[mark]])}
          value={view.mark}
          onChange={(mark) => onChange({ mark })}
        />
      </AlertFilters>
      <Loaded query={query} subject="the alerts">
        {(page) => (
          <Page>
            <Notices>
              <Gaps page={page} />
              <ReachNotices />
            </Notices>
            {alerts.length === 0 && !query.isPlaceholderData && <NoAlerts page={page} view={view} />}
            {sections.map(({ state, title, count, groups, ...section }) => (
              <Section key={state} title={`${title} · ${formatCount(count)}`} {...section}>
                {groups.map((group) => (
                  <GroupCard
                    key={groupKey(group[0])}
                    group={group}
                    overflow={page.overflows.find((own) => groupKey(own) === groupKey(group[0]))}
                    isAlone={groups.length === 1}
                    onAct={setAction}
                  />
                ))}
              </Section>
            ))}
            {!mayManage && alerts.length > 0 && (
              <p className={shared.quiet}>
                Acknowledging and silencing need the permission <code>alerts.manage</code>.
              </p>
            )}
          </Page>
        )}
      </Loaded>
      {action && <AlertActionDialog action={action} onClose={() => setAction(undefined)} />}
    </div>
  );
}
