import { Group } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Plug, SearchX, Workflow } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import { hasStatus } from "@/api/client";
import { keyOf, queueQuery } from "@/api/queues";
import type { QueueDetail, QueueKey } from "@/api/schema.gen";
import { Blank } from "@/components/Blank";
import { Figure, Rate, Stat, Stats } from "@/components/Figures";
import { Loaded } from "@/components/Loaded";
import { Loading } from "@/components/Loading";
import { Notice } from "@/components/Notice";
import { Page, Section } from "@/components/Page";
import { listLocation } from "@/features/client-lists/listView";
import { useCluster } from "@/features/cluster/clusterContext";
import { CoverageLine } from "@/features/queues/CoverageLine";
import { QueueDepth } from "@/features/queues/QueueMarks";
import { RefreshButton } from "@/features/queues/RefreshButton";
import { StaleNotice } from "@/features/queues/StaleNotice";
import { LinkButton } from "@/features/shell/LinkButton";
import { useTitle } from "@/features/shell/useTitle";
import { LiveProperties } from "./LiveProperties";
import { NodeFigures } from "./NodeFigures";
import { observe } from "./observe";
import classes from "./QueueScreen.module.css";

const QueueFindings = lazy(async () => ({
  default: (await import("@/features/findings/QueueFindings")).QueueFindings,
}));
const QueueHistory = lazy(async () => ({
  default: (await import("@/features/history/QueueHistory")).QueueHistory,
}));

function QueuePage({ queue, coverage }: QueueDetail): ReactNode {
  const clusterId = useCluster().id;
  const observation = observe(queue, coverage);
  const { stale } = queue;
  return (
    <Page>
      <div className={classes.summary}>
        <div className={classes.heading}>
          <p className={classes.kind}>
            {queue.durable ? "Durable" : "Non-durable"} {queue.routingType.toLowerCase()} queue on address{" "}
            <b>{queue.address}</b>
          </p>
          <Group gap={8}>
            <LinkButton icon={Plug} {...listLocation(clusterId, "consumers", { queue: queue.name })}>
              Consumers
            </LinkButton>
            <LinkButton
              icon={Workflow}
              to="/clusters/$clusterId/flow"
              params={{ clusterId }}
              search={{ queue: queue.name }}
            >
              Flow
            </LinkButton>
            <RefreshButton clusterId={clusterId} coverage={coverage} queues={[keyOf(queue)]} />
          </Group>
        </div>
        <Stats>
          <Stat label="Messages">
            <QueueDepth queue={queue} partial={!coverage.complete} />
          </Stat>
          <Stat label="In">
            <Rate value={queue.inRate} partial={stale} />
            {queue.inRate != null && <small>a second</small>}
          </Stat>
          <Stat label="Out">
            <Rate value={queue.outRate} partial={stale} />
            {queue.outRate != null && <small>a second</small>}
          </Stat>
          <Stat label="Consumers">
            <Figure value={queue.consumerCount} stale={stale} />
          </Stat>
          <Stat label="In flight">
            <Figure value={queue.deliveringCount} stale={stale} />
          </Stat>
          <Stat label="Scheduled">
            <Figure value={queue.scheduledCount} stale={stale} />
          </Stat>
        </Stats>
        <Suspense>
          <QueueFindings queue={queue} />
        </Suspense>
        {observation && <Notice tone={observation.tone} title={observation.text} />}
        <StaleNotice coverage={coverage} />
      </div>
      {!queue.temporary && (
        <Suspense fallback={<Loading subject="the history" />}>
          <QueueHistory queue={queue.name} />
        </Suspense>
      )}
      <Section title="By node">
        <NodeFigures queue={queue} coverage={coverage} />
        <CoverageLine clusterId={clusterId} coverage={coverage} />
      </Section>
      <LiveProperties queue={keyOf(queue)} />
    </Page>
  );
}

export function QueueScreen({ queue }: { queue: QueueKey }): ReactNode {
  const cluster = useCluster();
  useTitle(queue.name, cluster.name);
  const detail = useQuery(queueQuery(cluster.id, queue));
  if (hasStatus(detail.error, 404)) {
    const search = {
      to: "/clusters/$clusterId/queues",
      params: { clusterId: cluster.id },
      search: { q: queue.name },
    } as const;
    return (
      <Blank
        icon={SearchX}
        title="There is no such queue"
        action={<LinkButton {...search}>Search for it</LinkButton>}
      >
        The last read of {cluster.name} found no queue “{queue.name}” on address “{queue.address}”. It may
        have been deleted, or been temporary.
      </Blank>
    );
  }
  return (
    <Loaded query={detail} subject="this queue">
      {(loaded) => <QueuePage {...loaded} />}
    </Loaded>
  );
}
