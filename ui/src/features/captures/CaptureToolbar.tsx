import { Button } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { fetchCaptured } from "@/api/captures";
import { readAllPages } from "@/api/pages";
import type { Capture } from "@/api/schema.gen";
import { ExportDialog, type ExportJob } from "@/components/export/ExportDialog";
import frame from "@/components/grid/GridScreen.module.css";
import { SelectFilter } from "@/components/grid/SelectFilter";
import { Moment } from "@/components/Moment";
import { Status } from "@/components/Status";
import { useCluster } from "@/features/cluster/clusterContext";
import { countOf, formatBytes, formatCount } from "@/format/numbers";
import { useView } from "@/routes/useView";
import classes from "./Captures.module.css";
import { readCaptureView } from "./captureView";
import { describeLoss, isRunning } from "./wording";

const EXPORTED_BODY_BYTES = 4096;

/** What the capture holds and lacks, with the filter and export of its messages. */
export function CaptureToolbar({ capture, addresses }: { capture: Capture; addresses: string[] }): ReactNode {
  const path = { id: useCluster().id, captureId: capture.id };
  const { view, onChange } = useView(readCaptureView);
  const [exporting, setExporting] = useState(false);
  const { state, gaps, endsAt, filter, evictedCount } = capture;
  const loss = describeLoss(capture.lost);
  const doubts = [
    state === "degraded" && "Some taps are not healthy",
    loss && `${loss} lost`,
    gaps.length > 0 && countOf(gaps.length, "gap"),
  ].filter(Boolean);

  async function produce({ signal, onProgress }: ExportJob): Promise<string> {
    const query = { address: view.address, limit: 500, maxBodyBytes: EXPORTED_BODY_BYTES };
    const all = await readAllPages((cursor) => fetchCaptured(path, { ...query, cursor }, signal), onProgress);
    const { messagesToCsv } = await import("./csv");
    return messagesToCsv(
      ["number", "arrivedAt"],
      all.map(({ id, arrivedAt, message }) => [[id, arrivedAt], message]),
    );
  }

  return (
    <div className={frame.toolbar}>
      <p className={classes.summary}>
        <span>
          <b>{formatCount(capture.storedCount)}</b> stored, {formatBytes(capture.storedBytes)}
        </span>
        {evictedCount > 0 && (
          <span>
            <b>{formatCount(evictedCount)}</b> removed for the quota
          </span>
        )}
        {filter && (
          <span>
            Only <b>{filter}</b>
          </span>
        )}
        {endsAt && (
          <span>
            {isRunning(state) ? "Until" : "Ended"} <Moment time={endsAt} />
          </span>
        )}
        {doubts.length > 0 && (
          <Link to="." search={{ view: "taps" }}>
            <Status tone="warning">{doubts.join(", ")}</Status>
          </Link>
        )}
      </p>
      <SelectFilter
        label="Address"
        options={addresses.map((address) => [address, address])}
        value={view.address}
        onChange={(address) => onChange({ address, open: undefined, tick: undefined })}
      />
      <div className={frame.actions}>
        <Button
          leftSection={<Download size={14} />}
          disabled={capture.storedCount === 0}
          onClick={() => setExporting(true)}
        >
          Export
        </Button>
      </div>
      {exporting && (
        <ExportDialog
          fileName="brokerdeck-capture.csv"
          noun="message"
          produce={produce}
          onClose={() => setExporting(false)}
        >
          <p className={classes.quiet}>Bodies are cut at {formatBytes(EXPORTED_BODY_BYTES)}.</p>
        </ExportDialog>
      )}
    </div>
  );
}
