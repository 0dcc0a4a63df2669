import { Button } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { ScanSearch } from "lucide-react";
import type { ReactNode } from "react";
import type { Expectation, TraceSample } from "@/api/schema.gen";
import { type ExpectationPath, fetchSample } from "@/api/tracing";
import { Ago } from "@/components/Ago";
import { Blank } from "@/components/Blank";
import { ErrorNotice, FaultNotice } from "@/components/Failure";
import { Figure, Stat, Stats } from "@/components/Figures";
import { Notice } from "@/components/Notice";
import { Panel, PanelRow, Section } from "@/components/Page";
import { Tag } from "@/components/Status";
import { describeRoute } from "./wording";

function Sample({
  sample: { notice, faults, items, waitingCount, inFlightCount },
}: {
  sample: TraceSample;
}): ReactNode {
  const partial = faults.length > 0;
  return (
    <>
      <Notice tone="info" title={notice} />
      {faults.map((fault) => (
        <FaultNotice key={fault.detail} fault={fault} />
      ))}
      <Stats>
        <Stat label="Waiting">
          <Figure value={waitingCount} partial={partial} />
        </Stat>
        <Stat label="In flight">
          <Figure value={inFlightCount} partial={partial} />
        </Stat>
        <Stat label="Overdue in the sample">
          <Figure value={items.filter(({ overdue }) => overdue).length} partial={partial} />
        </Stat>
      </Stats>
      <Panel>
        {items.length === 0 && (
          <PanelRow
            title="No waiting request was seen"
            description="That does not mean that calls are being answered."
          />
        )}
        {items.map(({ queue, nodeName, messageId, correlationId, replyTo, sentAt, overdue }, index) => (
          <PanelRow
            // biome-ignore lint/suspicious/noArrayIndexKey: a request may have no id, and a sample is replaced whole
            key={index}
            title={
              <>
                {correlationId ?? messageId ?? "No id"}
                {overdue && <Tag tone="warning">overdue</Tag>}
              </>
            }
            description={`${queue} on ${nodeName} · ${replyTo ? `reply to ${replyTo}` : "asks for no reply"}`}
          >
            {sentAt && <Ago time={sentAt} />}
          </PanelRow>
        ))}
      </Panel>
    </>
  );
}

/** All that can be shown without taps. It browses the brokers, so it waits to be asked. */
export function BrowseSample({
  path,
  expectation,
}: {
  path: ExpectationPath;
  expectation: Expectation;
}): ReactNode {
  const { data, error, isPending, mutate } = useMutation({ mutationFn: () => fetchSample(path) });
  return (
    <Section
      title="Sample from browsing"
      description={
        <>
          {describeRoute(expectation)}
          {data && (
            <>
              , read <Ago time={data.readAt} />
            </>
          )}
        </>
      }
      action={
        <Button variant={data ? undefined : "filled"} loading={isPending} onClick={() => mutate()}>
          {data ? "Browse again" : "Browse now"}
        </Button>
      }
    >
      <ErrorNotice error={error} />
      {data ? (
        <Sample sample={data} />
      ) : (
        <Panel>
          <Blank icon={ScanSearch} title="Without taps, there is only a sample">
            Browsing shows the requests that are waiting now. For outcomes and latency, create the expectation
            with taps.
          </Blank>
        </Panel>
      )}
    </Section>
  );
}
