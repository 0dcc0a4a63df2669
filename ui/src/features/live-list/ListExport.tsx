import type { ReactNode } from "react";
import type { LiveCriteria, LivePage, NodeRow } from "@/api/liveLists";
import { MAX_PAGE_ROWS, readAllPages } from "@/api/pages";
import { ExportDialog, type ExportJob } from "@/components/export/ExportDialog";
import { useCluster } from "@/features/cluster/clusterContext";
import type { ListSource } from "./listKind";
import { ReadGaps } from "./NodeReads";

interface ListExportProps<Row extends NodeRow> {
  kind: ListSource<Row>;
  criteria: LiveCriteria;
  /** As last read. */
  page: LivePage<Row>;
  onClose(): void;
}

/** Saves every match, with a line for each node that has it. */
export function ListExport<Row extends NodeRow>({
  kind,
  criteria,
  page,
  onClose,
}: ListExportProps<Row>): ReactNode {
  const cluster = useCluster();

  async function produce({ signal, onProgress }: ExportJob): Promise<string> {
    const rows = await readAllPages(
      (cursor) => kind.read(cluster.id, { ...criteria, cursor, limit: MAX_PAGE_ROWS }, signal),
      onProgress,
    );
    const { toCsv } = await import("@/components/export/toCsv");
    const { csvFields, csvExtras = {} } = kind;
    const cellsOf = (row: Row): unknown[] => [
      ...csvFields.map((field) => row[field]),
      ...Object.values(csvExtras).map((read) => read(row)),
    ];
    return toCsv([[...csvFields, ...Object.keys(csvExtras)], ...rows.map(cellsOf)]);
  }

  return (
    <ExportDialog
      fileName={`${cluster.name}-${kind.plural}.csv`}
      noun="row"
      expected={page.total}
      produce={produce}
      shortfall={() => "The rest have gone, or their node stopped answering."}
      onClose={onClose}
    >
      <ReadGaps nodes={page.nodes} plural={kind.plural} />
    </ExportDialog>
  );
}
