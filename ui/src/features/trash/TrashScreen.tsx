import { Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { TrashEntry } from "@/api/schema.gen";
import { trashQuery } from "@/api/trash";
import { Blank } from "@/components/Blank";
import { Loaded } from "@/components/Loaded";
import { Page, Panel, PanelRow, Section } from "@/components/Page";
import { useCluster } from "@/features/cluster/clusterContext";
import { listQueues } from "@/features/runs/wording";
import { useTitle } from "@/features/shell/useTitle";
import { EntryActions, EntryFacts, EntryFaults, EntryState } from "./EntryParts";
import classes from "./Trash.module.css";
import { TrashDialog, type TrashRequest } from "./TrashDialog";
import { trashLocation } from "./trashView";

function Entry({
  entry,
  onRequest,
}: {
  entry: TrashEntry;
  onRequest(request: TrashRequest): void;
}): ReactNode {
  const clusterId = useCluster().id;
  return (
    <PanelRow
      title={
        <>
          <Link {...trashLocation(clusterId, entry.id)} className={classes.name}>
            {listQueues(entry.queues)}
          </Link>
          <EntryState entry={entry} />
        </>
      }
      description={<EntryFacts entry={entry} />}
      detail={
        entry.holders.some(({ fault }) => fault) && (
          <Stack gap={8}>
            <EntryFaults entry={entry} />
          </Stack>
        )
      }
    >
      <EntryActions entry={entry} onRequest={onRequest} />
    </PanelRow>
  );
}

export function TrashScreen(): ReactNode {
  const cluster = useCluster();
  useTitle("Trash", cluster.name);
  // Held here, since a change removes the row that asked for it while its result must stay on screen.
  const [request, setRequest] = useState<TrashRequest>();
  return (
    <>
      <Loaded query={useQuery(trashQuery(cluster.id))} subject="the trash">
        {({ items }) =>
          items.length === 0 ? (
            <Blank icon={Trash2} title="The trash is empty">
              Messages that are purged or deleted in the console wait here for a while, and can be restored.
            </Blank>
          ) : (
            <Page>
              <Section
                title="Trash"
                description="These messages are still on their brokers, and use disk until their time is up or you empty them."
              >
                <Panel>
                  {items.map((entry) => (
                    <Entry key={entry.id} entry={entry} onRequest={setRequest} />
                  ))}
                </Panel>
              </Section>
            </Page>
          )
        }
      </Loaded>
      {request && <TrashDialog {...request} onClose={() => setRequest(undefined)} />}
    </>
  );
}
