import { type ReactNode, useState } from "react";
import { type EventCriteria, fetchEvents } from "@/api/events";
import { MAX_PAGE_ROWS, readAllPages } from "@/api/pages";
import { ExportDialog, type ExportJob } from "@/components/export/ExportDialog";
import { Notice } from "@/components/Notice";
import { useCluster } from "@/features/cluster/clusterContext";
import { formatCount } from "@/format/numbers";

/** A cluster may keep millions, which a tab cannot hold. */
const MAX_EXPORTED = 100_000;

export function EventExport({ criteria, onClose }: { criteria: EventCriteria; onClose(): void }): ReactNode {
  const cluster = useCluster();
  const [cut, setCut] = useState(false);

  async function produce({ signal, onProgress }: ExportJob): Promise<string> {
    let count = 0;
    const events = await readAllPages(async (cursor) => {
      const limit = Math.min(MAX_PAGE_ROWS, MAX_EXPORTED - count);
      const page = await fetchEvents(cluster.id, { ...criteria, limit, cursor }, signal);
      count += page.items.length;
      if (count < MAX_EXPORTED || !page.nextCursor) return page;
      setCut(true);
      return { items: page.items };
    }, onProgress);
    return (await import("./csv")).eventsToCsv(events);
  }

  return (
    <ExportDialog fileName={`${cluster.name}-events.csv`} noun="event" produce={produce} onClose={onClose}>
      {cut && (
        <Notice tone="warning" title={`Only the newest ${formatCount(MAX_EXPORTED)} are in the file`}>
          <p>Choose an earlier time range for the rest.</p>
        </Notice>
      )}
    </ExportDialog>
  );
}
