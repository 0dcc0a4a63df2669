import type { ReactNode } from "react";
import { type ClientFilter, readClients } from "@/api/clients";
import { MAX_PAGE_ROWS, readAllPages } from "@/api/pages";
import type { Client, ClientNode } from "@/api/schema.gen";
import { ExportDialog, type ExportJob } from "@/components/export/ExportDialog";
import { POD_CSV } from "@/features/client-lists/wording";
import { useCluster } from "@/features/cluster/clusterContext";
import { ClientGaps } from "./ClientCoverage";

const FIELDS: (keyof Client)[] = [
  "clientId",
  "connectionId",
  "nodeName",
  "node",
  "epoch",
  "origin",
  "protocol",
  "user",
  "remoteAddress",
  "roles",
  "queues",
  "addresses",
  "connectedAt",
  "lastActiveAt",
  "stale",
];

interface ClientExportProps {
  filter: ClientFilter;
  nodes: ClientNode[];
  onClose(): void;
}

/** Saves every match, folded or not. */
export function ClientExport({ filter, nodes, onClose }: ClientExportProps): ReactNode {
  const { id, name } = useCluster();

  async function produce({ signal, onProgress }: ExportJob): Promise<string> {
    const [clients, { toCsv }] = await Promise.all([
      readAllPages(
        (cursor) => readClients(id, { ...filter, cursor, limit: MAX_PAGE_ROWS }, signal),
        onProgress,
      ),
      import("@/components/export/toCsv"),
    ]);
    const cellsOf = (client: Client): unknown[] => [
      ...FIELDS.map((field) => client[field]),
      ...Object.values(POD_CSV).map((read) => read(client)),
    ];
    return toCsv([[...FIELDS, ...Object.keys(POD_CSV)], ...clients.map(cellsOf)]);
  }

  return (
    <ExportDialog fileName={`${name}-clients.csv`} noun="connection" produce={produce} onClose={onClose}>
      <ClientGaps nodes={nodes} />
    </ExportDialog>
  );
}
