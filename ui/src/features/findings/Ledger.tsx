import { Button, Group } from "@mantine/core";
import { useInfiniteQuery } from "@tanstack/react-query";
import { CircleCheck, CircleDashed, Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { fetchLosses, lossPagesQuery } from "@/api/findings";
import { MAX_PAGE_ROWS, readAllPages } from "@/api/pages";
import { Blank } from "@/components/Blank";
import { ExportDialog, type ExportJob } from "@/components/export/ExportDialog";
import { SelectFilter } from "@/components/grid/SelectFilter";
import { Loaded } from "@/components/Loaded";
import { Section } from "@/components/Page";
import { useCluster } from "@/features/cluster/clusterContext";
import type { ViewControls } from "@/routes/useView";
import classes from "./Findings.module.css";
import { type FindingView, LOSS_KINDS } from "./findingView";
import { LossTable } from "./LossTable";
import { LOSS_CAUSES, lossRows } from "./losses";

/** What left the brokers without being processed, newest first. */
export function Ledger(props: ViewControls<FindingView> & { isCertain: boolean }): ReactNode {
  const { view, onChange, isCertain } = props;
  const { kind } = view;
  const cluster = useCluster();
  const ledger = useInfiniteQuery(lossPagesQuery(cluster.id, kind));
  const losses = ledger.data?.pages.flatMap(({ items }) => items) ?? [];
  const [exporting, setExporting] = useState(false);

  async function produce({ signal, onProgress }: ExportJob): Promise<string> {
    const all = await readAllPages(
      (cursor) => fetchLosses(cluster.id, { kind, cursor, limit: MAX_PAGE_ROWS }, signal),
      onProgress,
    );
    return (await import("@/components/export/toCsv")).toCsv(lossRows(all));
  }

  const controls = (
    <Group gap={8} w={260} wrap="nowrap" justify="end">
      <SelectFilter
        label="Cause"
        options={LOSS_KINDS.map((each) => [each, LOSS_CAUSES[each]])}
        value={kind}
        onChange={(next) => onChange({ kind: next, open: undefined })}
      />
      <Button
        leftSection={<Download size={14} />}
        disabled={losses.length === 0}
        onClick={() => setExporting(true)}
      >
        Export
      </Button>
    </Group>
  );
  return (
    <Section title="Ledger" action={controls}>
      <Loaded query={ledger} subject="the lost messages">
        {() =>
          losses.length > 0 ? (
            <LossTable losses={losses} open={view.open} onOpen={(open) => onChange({ open })} />
          ) : (
            <Blank
              icon={isCertain ? CircleCheck : CircleDashed}
              title={kind ? "No loss has this cause" : "No lost messages are recorded"}
            >
              A message is counted here if it is sent to an address with no queue, expires or fails with
              nowhere to go, or is missing after a restart.
            </Blank>
          )
        }
      </Loaded>
      {ledger.hasNextPage && (
        <Button variant="subtle" loading={ledger.isFetchingNextPage} onClick={() => ledger.fetchNextPage()}>
          Show older
        </Button>
      )}
      <p className={classes.footnote}>
        Not counted: what a DROP policy discards, what a ring or last-value queue replaces, and what no
        subscription's filter matches.
      </p>
      {exporting && (
        <ExportDialog
          fileName={`${cluster.name}-lost-messages.csv`}
          noun="record"
          produce={produce}
          onClose={() => setExporting(false)}
        />
      )}
    </Section>
  );
}
