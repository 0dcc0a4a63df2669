import type { ReactNode } from "react";
import type { Capture, CaptureGap } from "@/api/schema.gen";
import { Lasting } from "@/components/Ago";
import { FactList } from "@/components/Facts";
import { Moment } from "@/components/Moment";
import { Page, Panel, PanelBody, PanelNote, PanelRow, Section } from "@/components/Page";
import { Status } from "@/components/Status";
import { countOf, formatBytes, formatCount } from "@/format/numbers";
import { exactDuration } from "@/format/span";
import { formatDuration, formatInstant } from "@/format/time";
import { BLIND_SPOTS, BlindSpots } from "./BlindSpots";
import classes from "./Captures.module.css";
import { TapTable } from "./TapTable";
import { GAP_CAUSES, lossesOf } from "./wording";

function Gap({ gap: { address, nodeName, from, to, cause } }: { gap: CaptureGap }): ReactNode {
  return (
    <PanelRow
      title={`${address === "#" ? "Any address" : address} on ${nodeName}`}
      description={
        <>
          <Moment time={from} /> · {GAP_CAUSES[cause]}.
        </>
      }
    >
      {to ? (
        formatDuration(Math.max(Date.parse(to) - Date.parse(from), 1000))
      ) : (
        <Status tone="warning">
          Open <Lasting since={from} />
        </Status>
      )}
    </PanelRow>
  );
}

function factsOf(capture: Capture): Record<string, ReactNode> {
  const { filter, endsAt, oldestAt, evictedCount } = capture;
  return {
    Addresses: capture.pattern,
    Filter: filter && <code>{filter}</code>,
    Started: `${formatInstant(capture.createdAt)}, by ${capture.createdBy}`,
    Until: endsAt && formatInstant(endsAt),
    Stored: `${formatBytes(capture.storedBytes)} of ${formatCount(capture.quotaMegabytes)} MiB`,
    "Oldest stored": oldestAt && formatInstant(oldestAt),
    "Removed for the quota": evictedCount > 0 && countOf(evictedCount, "message"),
    "Kept for": exactDuration(capture.retentionHours * 3600),
    "Body kept": capture.maxBodyBytes > 0 ? `Up to ${formatBytes(capture.maxBodyBytes)}` : "None",
    "Each ring": `${formatCount(capture.ringSize)} copies, ${formatBytes(capture.ringBytes)}, ${exactDuration(capture.ringSeconds)}`,
  };
}

/** How far a capture, or an expectation's taps, can be trusted. */
export function TapHealth({ capture }: { capture: Capture }): ReactNode {
  const { nodes, gaps, lost, blindSpots } = capture;
  const losses = lossesOf(lost);
  return (
    <Page>
      <Section
        title="Taps"
        description="One for each address on each node. A tap is healthy only while it is drained."
      >
        {nodes.length > 0 ? (
          <TapTable nodes={nodes} />
        ) : (
          <Panel>
            <PanelNote>It has no taps on the brokers.</PanelNote>
          </Panel>
        )}
      </Section>
      <div className={classes.columns}>
        <Section title="Lost copies" description="The messages themselves are not affected.">
          <Panel>
            {losses.length === 0 && <PanelNote>No loss has been counted.</PanelNote>}
            {losses.map(({ label, why, count, isBound }) => (
              <PanelRow key={label} title={label} description={why}>
                <Status tone="warning">
                  {isBound && "up to "}
                  {formatCount(count)}
                </Status>
              </PanelRow>
            ))}
          </Panel>
        </Section>
        <Section title="Gaps" description="Times of which messages may be missing, newest first.">
          <Panel>
            {gaps.length === 0 && <PanelNote>There is no gap.</PanelNote>}
            {gaps.map((gap) => (
              <Gap key={JSON.stringify(gap)} gap={gap} />
            ))}
          </Panel>
        </Section>
        <Section title={BLIND_SPOTS}>
          <Panel>
            <PanelBody>
              <BlindSpots spots={blindSpots} />
            </PanelBody>
          </Panel>
        </Section>
        <Section title="Definition">
          <Panel>
            <PanelBody>
              <FactList facts={factsOf(capture)} />
            </PanelBody>
          </Panel>
        </Section>
      </div>
    </Page>
  );
}
