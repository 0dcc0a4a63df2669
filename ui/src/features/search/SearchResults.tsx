import { Button } from "@mantine/core";
import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Message, SearchHit } from "@/api/schema.gen";
import { ExportDialog, type ExportJob } from "@/components/export/ExportDialog";
import { ErrorNotice, Failure } from "@/components/Failure";
import { Page } from "@/components/Page";
import { Split } from "@/features/client-lists/Inspector";
import { useCluster } from "@/features/cluster/clusterContext";
import { formatCount } from "@/format/numbers";
import { useView } from "@/routes/useView";
import { CoverageBar } from "./CoverageBar";
import { HitList } from "./HitList";
import { NoHits } from "./NoHits";
import { sightingKey } from "./results";
import { SightingInspector } from "./SightingInspector";
import { readSearchView, type SearchCriteria } from "./searchView";
import { readTerms } from "./terms";
import { MOST_HITS, useSearchRun } from "./useSearchRun";

async function exportHits(hits: SearchHit[], { onProgress }: ExportJob): Promise<string> {
  const { messagesToCsv } = await import("@/features/captures/csv");
  onProgress(hits.length);
  return messagesToCsv(
    ["messageId", "correlationId", "sighting", "at", "queue"],
    hits.flatMap(({ messageId, correlationId, sightings }) =>
      sightings.map(({ kind, at, queue, message }): [unknown[], Message] => [
        [messageId, correlationId, kind, at, queue?.name],
        message,
      ]),
    ),
  );
}

interface SearchResultsProps {
  criteria: SearchCriteria;
  onSearch(criteria: SearchCriteria): void;
}

/** One search, from its first line to its last. */
export function SearchResults({ criteria, onSearch }: SearchResultsProps): ReactNode {
  const run = useSearchRun(useCluster().id, criteria);
  const { view, onChange } = useView(readSearchView);
  const [exporting, setExporting] = useState(false);
  if (run.error && !run.result)
    return <Failure subject="the search" error={run.error} onRetry={() => onSearch(criteria)} />;

  const hits = run.result?.items ?? [];
  const open = hits
    .flatMap(({ sightings }) => sightings)
    .find((sighting) => sightingKey(sighting) === view.open);
  const { text } = readTerms(criteria.q ?? "").terms;

  async function close(): Promise<void> {
    const opener = document.querySelector<HTMLElement>("a[data-open]");
    await onChange({ open: undefined });
    opener?.focus();
  }

  const bar = (
    <CoverageBar run={run}>
      {run.result?.coverage.limitReached && !criteria.more && (
        <Button onClick={() => onSearch({ ...criteria, more: true })}>
          Find up to {formatCount(MOST_HITS)}
        </Button>
      )}
      {run.phase === "running" ? (
        <Button onClick={run.stop}>Stop</Button>
      ) : (
        hits.length > 0 && (
          <Button leftSection={<Download size={14} />} onClick={() => setExporting(true)}>
            Export
          </Button>
        )
      )}
    </CoverageBar>
  );
  return (
    <Split
      toolbar={bar}
      inspector={open && <SightingInspector key={view.open} sighting={open} onClose={close} />}
    >
      <Page>
        <ErrorNotice error={run.error ?? null} />
        {hits.length > 0 ? <HitList hits={hits} text={text} open={view.open} /> : <NoHits run={run} />}
      </Page>
      {exporting && (
        <ExportDialog
          fileName="brokerdeck-search.csv"
          noun="hit"
          expected={hits.length}
          produce={(job) => exportHits(hits, job)}
          onClose={() => setExporting(false)}
        />
      )}
    </Split>
  );
}
