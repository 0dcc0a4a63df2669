import { Button } from "@mantine/core";
import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { NodeRow } from "@/api/liveLists";
import frame from "@/components/grid/GridScreen.module.css";
import { ListExport } from "./ListExport";
import { ReadAgainButton } from "./ReadAgainButton";
import type { LiveRead } from "./useLiveRead";

/** The end of a live list's toolbar: refresh, export, and any buttons of its own. */
export function ListActions<Row extends NodeRow>({
  read,
  children,
}: {
  read: LiveRead<Row>;
  children?: ReactNode;
}): ReactNode {
  const { kind, criteria, query, reading } = read;
  const [exporting, setExporting] = useState(false);
  return (
    <div className={frame.actions}>
      <ReadAgainButton busy={query.isRefetching && !query.isPlaceholderData} onClick={query.refetch} />
      <Button
        leftSection={<Download size={14} />}
        disabled={!reading?.total}
        onClick={() => setExporting(true)}
      >
        Export
      </Button>
      {children}
      {exporting && reading && (
        <ListExport kind={kind} criteria={criteria} page={reading} onClose={() => setExporting(false)} />
      )}
    </div>
  );
}
