import { Stack } from "@mantine/core";
import type { ReactNode } from "react";
import type { CaptureCoverage, QueueCoverage, SearchCoverage } from "@/api/schema.gen";
import { FaultNotice } from "@/components/Failure";
import { Panel, PanelNote, PanelRow, Section } from "@/components/Page";
import { Status } from "@/components/Status";
import { isHoldingQueue } from "@/features/trash/holdingQueues";
import { countOf, formatCount } from "@/format/numbers";
import { formatMoment } from "@/format/time";

const cutNote = (count: number): string | false =>
  count > 0 && `${countOf(count, "message")} searched without all of the body`;
const joined = (notes: (string | false | null | undefined)[]): string => notes.filter(Boolean).join(" · ");
const isWhole = ({ searchedCount, heldCount, cutCount }: QueueCoverage): boolean =>
  searchedCount >= heldCount && cutCount === 0;

function Share({ searched, of, whole }: { searched: number; of: number; whole: boolean }): ReactNode {
  return (
    <Status tone={whole ? "ok" : "warning"}>
      {formatCount(searched)} of {formatCount(Math.max(of, searched))}
    </Status>
  );
}

function CaptureRow({ capture }: { capture: CaptureCoverage }): ReactNode {
  const { pattern, filter, from, to, storedCount, searchedCount, cutCount, gapCount } = capture;
  const notes = [
    `${formatMoment(from)} to ${formatMoment(to)}`,
    filter && `only ${filter}`,
    gapCount > 0 && countOf(gapCount, "gap"),
    cutNote(cutCount),
  ];
  return (
    <PanelRow title={pattern} description={joined(notes)}>
      <Share
        searched={searchedCount}
        of={storedCount}
        whole={searchedCount >= storedCount && cutCount + gapCount === 0}
      />
    </PanelRow>
  );
}

function QueueRow({ queue }: { queue: QueueCoverage }): ReactNode {
  const { nodeName, note, cutCount, selector } = queue;
  return (
    <PanelRow
      title={`${isHoldingQueue(queue.queue) ? "The trash" : queue.queue} on ${nodeName}`}
      description={joined([note, cutNote(cutCount), selector && `The broker filtered by ${selector}`])}
    >
      <Share searched={queue.searchedCount} of={queue.heldCount} whole={isWhole(queue)} />
    </PanelRow>
  );
}

/** What there is to say of the queues that have no row. */
function otherQueues({ queues, emptyQueueCount, unsearchedQueueCount }: SearchCoverage): string | false {
  if (!queues) return "They were not asked for.";
  if (emptyQueueCount > 0) return `${countOf(emptyQueueCount, "queue")} held nothing.`;
  return queues.length + unsearchedQueueCount === 0 && "None was searched.";
}

/** Each capture and queue, with those that fall short first. */
export function CoverageDetails({ coverage }: { coverage: SearchCoverage }): ReactNode {
  const { captures, queues, nodes, fault, unsearchedQueueCount } = coverage;
  const rest = otherQueues(coverage);
  return (
    <Stack gap={20}>
      {fault && <FaultNotice fault={fault} />}
      {nodes.map(
        ({ node, nodeName, fault: own }) =>
          own && (
            <FaultNotice
              key={node}
              fault={{ ...own, detail: `${nodeName} was not searched: ${own.detail}` }}
            />
          ),
      )}
      <Section title="Captures">
        <Panel>
          {!captures?.length && (
            <PanelNote>{captures ? "None covers this time." : "They were not asked for."}</PanelNote>
          )}
          {captures?.map((capture) => (
            <CaptureRow key={capture.id} capture={capture} />
          ))}
        </Panel>
      </Section>
      <Section title="Queues" description={queues && "Each counts once for each node that has it."}>
        <Panel>
          {unsearchedQueueCount > 0 && (
            <PanelRow title={countOf(unsearchedQueueCount, "queue")}>
              <Status tone="warning">Not searched</Status>
            </PanelRow>
          )}
          {queues
            ?.toSorted((a, b) => Number(isWhole(a)) - Number(isWhole(b)) || b.heldCount - a.heldCount)
            .map((queue) => (
              <QueueRow key={`${queue.nodeName} ${queue.queue}`} queue={queue} />
            ))}
          {rest && <PanelNote>{rest}</PanelNote>}
        </Panel>
      </Section>
    </Stack>
  );
}
