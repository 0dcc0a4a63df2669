import { Button } from "@mantine/core";
import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { MAX_PAGE_ROWS, readAllPages } from "@/api/pages";
import { type ExpectationPath, type FlowCriteria, fetchFlows } from "@/api/tracing";
import { ExportDialog, type ExportJob } from "@/components/export/ExportDialog";
import frame from "@/components/grid/GridScreen.module.css";
import { SearchField } from "@/components/grid/SearchField";
import { SelectFilter } from "@/components/grid/SelectFilter";
import { useView } from "@/routes/useView";
import classes from "./Tracing.module.css";
import { MISSED, readTraceView, TRACE_STATES } from "./traceView";
import { formatLatency, OUTCOMES } from "./wording";

const SLOW_MS = [10, 100, 500, 1000, 5000, 30_000];
const OUTCOME_OPTIONS = ([MISSED, ...TRACE_STATES] as const).map((state): [typeof state, string] => [
  state,
  state === MISSED ? "Missed the deadline" : OUTCOMES[state].label,
]);

interface FlowToolbarProps {
  path: ExpectationPath;
  criteria: FlowCriteria;
  onLeaveDown(): void;
}

export function FlowToolbar({ path, criteria, onLeaveDown }: FlowToolbarProps): ReactNode {
  const { view, onChange } = useView(readTraceView);
  const [exporting, setExporting] = useState(false);

  async function produce({ signal, onProgress }: ExportJob): Promise<string> {
    const flows = await readAllPages(
      (cursor) => fetchFlows(path, criteria, { cursor, limit: MAX_PAGE_ROWS }, signal),
      onProgress,
    );
    return (await import("./csv")).flowsToCsv(flows);
  }

  return (
    <div className={`${frame.toolbar} ${classes.filters}`}>
      <SearchField
        label="Find a flow"
        placeholder="Message or correlation id"
        value={view.q}
        onChange={(q) => onChange({ q })}
        onLeaveDown={onLeaveDown}
      />
      <SelectFilter
        label="Outcome"
        options={OUTCOME_OPTIONS}
        value={view.state}
        onChange={(state) => onChange({ state })}
      />
      <SelectFilter
        label="Latency"
        options={SLOW_MS.map((millis) => [String(millis), `${formatLatency(millis)} or more`])}
        value={view.slower}
        onChange={(slower) => onChange({ slower })}
      />
      <div className={frame.actions}>
        <Button leftSection={<Download size={14} />} onClick={() => setExporting(true)}>
          Export
        </Button>
      </div>
      {exporting && (
        <ExportDialog
          fileName="brokerdeck-flows.csv"
          noun="flow"
          produce={produce}
          onClose={() => setExporting(false)}
        />
      )}
    </div>
  );
}
