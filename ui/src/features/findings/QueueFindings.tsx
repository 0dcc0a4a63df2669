import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { explain } from "@/api/client";
import { type Findings, findingsQuery } from "@/api/findings";
import { keyOf, liveQueueQuery } from "@/api/queues";
import type { Finding, QueueRow } from "@/api/schema.gen";
import { Notice } from "@/components/Notice";
import { Panel } from "@/components/Page";
import { useCluster } from "@/features/cluster/clusterContext";
import { useOutdated } from "@/features/live/useOutdated";
import { rowId } from "@/features/queues/queueView";
import { LinkButton } from "@/features/shell/LinkButton";
import { FindingDetails } from "./FindingDetails";
import { FindingDialogs } from "./FindingDialogs";
import { findingsLocation } from "./findingView";
import { Headline } from "./Headline";
import { forQueuePage, whyUnjudged } from "./ofQueue";
import { PlainLine } from "./PlainLine";

function NoFinding({ queue, findings }: { queue: QueueRow; findings: Findings }): ReactNode {
  const outdated = useOutdated();
  const doubt = outdated ? "That is as of the last update." : whyUnjudged(queue, findings);
  return (
    <PlainLine tone={doubt ? "unknown" : "ok"} title="No findings for this queue.">
      {doubt}
    </PlainLine>
  );
}

function Verdicts({ queue, findings }: { queue: QueueRow; findings: Findings }): ReactNode {
  const clusterId = useCluster().id;
  const live = useQuery(liveQueueQuery(clusterId, keyOf(queue))).data;
  // The server matches by name, which two addresses may share.
  const own = findings.items.filter((finding) => finding.queue && rowId(finding.queue) === rowId(queue));
  const wider = ({ partOf }: Finding) => own.every(({ id }) => id !== partOf) && partOf;
  if (own.length === 0) return <NoFinding queue={queue} findings={findings} />;
  return own.map((finding) => (
    <div key={finding.id}>
      <Headline finding={finding} />
      <FindingDetails finding={forQueuePage(finding, live?.nodes ?? [])}>
        {wider(finding) && (
          <LinkButton {...findingsLocation(clusterId, { open: finding.partOf ?? undefined })}>
            Open the incident
          </LinkButton>
        )}
      </FindingDetails>
    </div>
  ));
}

/** Why a queue holds its messages, since when, and what to do. */
export function QueueFindings({ queue }: { queue: QueueRow }): ReactNode {
  const { data, error, refetch } = useQuery(findingsQuery(useCluster().id, queue.name));
  if (error && !data) {
    return (
      <Notice
        tone="warning"
        title="Could not load this queue's findings"
        action={<Button onClick={() => refetch()}>Try again</Button>}
      >
        <p>{explain(error).detail}</p>
      </Notice>
    );
  }
  return (
    <FindingDialogs>
      <section aria-label="Findings">
        <Panel>
          {data ? (
            <Verdicts queue={queue} findings={data} />
          ) : (
            <PlainLine tone="unknown">Loading findings…</PlainLine>
          )}
        </Panel>
      </section>
    </FindingDialogs>
  );
}
