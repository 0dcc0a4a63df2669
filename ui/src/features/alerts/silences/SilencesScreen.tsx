import { useQuery } from "@tanstack/react-query";
import { Server, User } from "lucide-react";
import type { ReactNode } from "react";
import { endSilence, refreshAlerts, silencesQuery } from "@/api/alerts";
import { clustersQuery } from "@/api/clusters";
import type { Silence } from "@/api/schema.gen";
import { serverNow } from "@/api/serverClock";
import { Ago } from "@/components/Ago";
import { Loaded } from "@/components/Loaded";
import { Moment } from "@/components/Moment";
import { Page, Panel, PanelRow, Section } from "@/components/Page";
import { ChangeButton } from "@/features/changes/ChangeButton";
import { useMaySomewhere } from "@/features/permissions/usePermissions";
import { useTitle } from "@/features/shell/useTitle";
import { useView } from "@/routes/useView";
import shared from "../Alerts.module.css";
import { readAlertView } from "../alertView";
import { CreateButton } from "../CreateButton";
import { describeScope } from "../scope";
import { SilenceDialog } from "./SilenceDialog";

/** The device's clock may trail the server's by a moment, so one that was ended is known by who ended it. */
const isOver = ({ endsAt, endedBy }: Silence): boolean =>
  Boolean(endedBy) || Date.parse(endsAt) <= serverNow();

function SilenceRow({ silence }: { silence: Silence }): ReactNode {
  const { id, ruleName, subject, queues, scope, reason, createdBy, createdAt, endsAt, endedBy } = silence;
  const clusters = useQuery(clustersQuery).data;
  const narrowed = subject?.name ?? queues;
  const target = `${ruleName ?? "Every rule"}${narrowed && ` on ${narrowed}`}`;
  return (
    <PanelRow
      title={target}
      description={
        <>
          <p>{reason}</p>
          <p className={shared.facts}>
            <span>
              <Server size={12} /> {describeScope(scope, clusters)}
            </span>
            <span>
              <User size={12} /> By {createdBy} <Ago time={createdAt} />
            </span>
          </p>
        </>
      }
    >
      {isOver(silence) ? (
        <p className={shared.quiet}>
          {endedBy ? `Ended by ${endedBy}` : "Ran out"} <Ago time={endsAt} />
        </p>
      ) : (
        <p>
          Until <Moment time={endsAt} />
        </p>
      )}
      {silence.manageable && (
        <ChangeButton
          verb="End"
          subject={`the silence of ${target}`}
          change={endSilence(id)}
          onDone={refreshAlerts}
        />
      )}
    </PanelRow>
  );
}

export function SilencesScreen(): ReactNode {
  useTitle("Silences", "Alerts");
  const { view, onChange } = useView(readAlertView);
  const mayManage = useMaySomewhere()("alerts.manage");
  // A silence runs out with no change in the data, so each read must draw the list again.
  const query = useQuery({ ...silencesQuery, structuralSharing: false });
  const rows = (silences: Silence[]) => silences.map((own) => <SilenceRow key={own.id} silence={own} />);
  return (
    <>
      <Loaded query={query} subject="the silences">
        {(silences) => (
          <Page>
            <Section
              title="Silences"
              description={`A silence holds back notifications for a time.${mayManage ? "" : " Making one needs the permission alerts.manage."}`}
              action={mayManage && <CreateButton>New silence</CreateButton>}
            >
              <Panel>
                {silences.every(isOver) && (
                  <PanelRow
                    title="Nothing is silenced"
                    description="Silence a cluster before planned work, or one alert from its row."
                  />
                )}
                {rows(silences.filter((silence) => !isOver(silence)))}
              </Panel>
            </Section>
            {silences.some(isOver) && (
              <Section title="Ended lately">
                <Panel>{rows(silences.filter(isOver))}</Panel>
              </Section>
            )}
          </Page>
        )}
      </Loaded>
      {mayManage && view.create && <SilenceDialog onClose={() => onChange({ create: undefined })} />}
    </>
  );
}
