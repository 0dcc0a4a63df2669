import { Group } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link, useParams } from "@tanstack/react-router";
import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { runQuery } from "@/api/runs";
import type { RunDetail } from "@/api/schema.gen";
import { trashQuery } from "@/api/trash";
import { Ago } from "@/components/Ago";
import { FactList } from "@/components/Facts";
import { Loaded } from "@/components/Loaded";
import { Page, Panel, PanelBody, Section } from "@/components/Page";
import { useCluster } from "@/features/cluster/clusterContext";
import { DetailHeader } from "@/features/shell/DetailHeader";
import { LinkButton } from "@/features/shell/LinkButton";
import { useTitle } from "@/features/shell/useTitle";
import { readableFilter } from "@/features/trash/holdingQueues";
import { trashLocation } from "@/features/trash/trashView";
import { countOf } from "@/format/numbers";
import { formatDuration, formatInstant } from "@/format/time";
import { Lanes } from "./Lanes";
import { RunControls } from "./RunControls";
import { RunProgress } from "./RunProgress";
import classes from "./Runs.module.css";
import { RUNS_PATH } from "./runView";
import { isOfQueues, runTitle } from "./wording";

function TrashLink({ trashId }: { trashId: string }): ReactNode {
  const clusterId = useCluster().id;
  const isThere = useQuery(trashQuery(clusterId)).data?.items.some(({ id }) => id === trashId);
  return (
    isThere && (
      <LinkButton icon={Trash2} {...trashLocation(clusterId, trashId)}>
        Open in the trash
      </LinkButton>
    )
  );
}

function Definition({ run }: { run: RunDetail }): ReactNode {
  const { kind, createdAt, endedAt } = run;
  const filter = readableFilter(run.filter);
  return (
    <FactList
      facts={{
        Started: `${formatInstant(createdAt)}, by ${run.createdBy}`,
        Took: endedAt && formatDuration(Math.max(1000, Date.parse(endedAt) - Date.parse(createdAt))),
        "Last progress": !endedAt && <Ago time={run.updatedAt} />,
        Queues: run.queues.length > 1 && run.queues.join(", "),
        Selector: filter && <code>{filter}</code>,
        Pace: !isOfQueues(kind) && `Up to ${countOf(run.perSecond, "message")} a second`,
        "Halts if":
          kind === "replay" &&
          `A message fails again, a step is not consumed in ${run.waitSeconds} s, or a target has no consumer or over ${countOf(run.maxBacklog, "message")} waiting`,
        "Run id": <code>{run.id}</code>,
      }}
    />
  );
}

export function RunScreen(): ReactNode {
  const cluster = useCluster();
  const { runId } = useParams({ from: "/clusters/$clusterId/runs/$runId" });
  const query = useQuery(runQuery(cluster.id, runId));
  useTitle(query.data ? runTitle(query.data) : "Run", cluster.name);
  const list = (
    <Link to={RUNS_PATH} params={{ clusterId: cluster.id }} activeOptions={{ exact: true }}>
      Runs
    </Link>
  );
  return (
    <Loaded query={query} subject="this run">
      {(run) => (
        <>
          <DetailHeader parent={list} name={runTitle(run)}>
            <Group gap={8} ml="auto" py={6}>
              {run.trashId && <TrashLink trashId={run.trashId} />}
              <RunControls run={run} />
            </Group>
          </DetailHeader>
          <Page>
            <Section
              title={run.endedAt ? "Reconciliation" : "Progress"}
              description={run.endedAt && "What became of everything that it selected."}
            >
              <RunProgress run={run} />
            </Section>
            <Lanes run={run} />
            <Section title="Details">
              <Panel>
                <PanelBody>
                  <div className={classes.details}>
                    <Definition run={run} />
                  </div>
                </PanelBody>
              </Panel>
            </Section>
          </Page>
        </>
      )}
    </Loaded>
  );
}
