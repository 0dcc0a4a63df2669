import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { openAlertsQuery, rulesQuery } from "@/api/alerts";
import { Loaded } from "@/components/Loaded";
import { Notices } from "@/components/Notice";
import { Page, Panel, PanelFooter, PanelRow, Section } from "@/components/Page";
import { useMaySomewhere } from "@/features/permissions/usePermissions";
import { useTitle } from "@/features/shell/useTitle";
import { useView } from "@/routes/useView";
import { readAlertView } from "../alertView";
import { CreateButton } from "../CreateButton";
import { ReachNotices } from "../ReachNotices";
import { useChannels } from "../useChannels";
import { RuleDialog } from "./RuleDialog";
import { RuleRow } from "./RuleRow";

export function RulesScreen(): ReactNode {
  useTitle("Rules", "Alerts");
  const { view, onChange } = useView(readAlertView);
  const query = useQuery(rulesQuery);
  const open = useQuery(openAlertsQuery({})).data;
  const firing = open?.items.filter(({ state }) => state === "firing") ?? [];
  const channels = useChannels();
  const mayManage = useMaySomewhere()("alerts.manage");
  const edited = query.data?.find(({ id, manageable }) => id === view.open && manageable);
  return (
    <>
      <Loaded query={query} subject="the rules">
        {(rules) => (
          <Page>
            <Notices>
              <ReachNotices />
            </Notices>
            <Section
              title="Rules"
              description="A rule raises one alert for each queue, node or finding that it matches."
              action={mayManage && <CreateButton>New rule</CreateButton>}
            >
              <Panel>
                {rules.length === 0 && (
                  <PanelRow title="There is no rule" description="Nothing can fire until there is." />
                )}
                {rules.map((rule) => (
                  <RuleRow
                    key={rule.id}
                    rule={rule}
                    firing={firing.filter(({ ruleId }) => ruleId === rule.id)}
                    isPartial={firing.length !== open?.firingCount}
                    channels={channels}
                    onEdit={() => onChange({ open: rule.id })}
                  />
                ))}
                {rules.some(({ manageable }) => !manageable) && (
                  <PanelFooter note="Changing a rule needs the permission alerts.manage wherever the rule applies." />
                )}
              </Panel>
            </Section>
          </Page>
        )}
      </Loaded>
      {(edited || (mayManage && view.create)) && (
        <RuleDialog
          key={edited?.id}
          rule={edited}
          onClose={() => onChange({ create: undefined, open: undefined })}
        />
      )}
    </>
  );
}
