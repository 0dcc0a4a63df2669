import { Button } from "@mantine/core";
import { Download, Pause, Play, X } from "lucide-react";
import type { ReactNode } from "react";
import type { NodeEvents } from "@/api/schema.gen";
import frame from "@/components/grid/GridScreen.module.css";
import { SearchField } from "@/components/grid/SearchField";
import { SelectFilter } from "@/components/grid/SelectFilter";
import { TimeFilter } from "@/components/grid/TimeFilter";
import classes from "./Events.module.css";
import { TYPE_OPTIONS } from "./eventTypes";
import { type EventView, isFiltered } from "./eventView";

interface EventToolbarProps {
  view: EventView;
  nodes: NodeEvents[];
  onChange(change: EventView): void;
  onClear(): void;
  onLeaveDown(): void;
  /** Absent while there is nothing to export. */
  onExport: (() => void) | undefined;
}

export function EventToolbar(props: EventToolbarProps): ReactNode {
  const { view, nodes, onChange, onClear, onLeaveDown, onExport } = props;
  return (
    <div className={frame.toolbar}>
      <SearchField
        label="Search events"
        placeholder="Search queue, client or user"
        value={view.q}
        onChange={(q) => onChange({ q })}
        onLeaveDown={onLeaveDown}
      />
      <div className={classes.filters}>
        <SelectFilter
          label="Type"
          options={[]}
          groups={TYPE_OPTIONS}
          value={view.type}
          onChange={(type) => onChange({ type })}
        />
        <SelectFilter
          label="Node"
          options={nodes.map(({ node, nodeName }) => [node, nodeName])}
          value={view.node}
          onChange={(node) => onChange({ node })}
        />
        <TimeFilter range={view} presets={["15m", "1h", "24h"]} onChange={onChange} />
        {(["queue", "address"] as const).map(
          (field) =>
            view[field] && (
              <Button
                key={field}
                className={classes.chip}
                rightSection={<X size={13} />}
                title={`Remove the filter on ${view[field]}`}
                onClick={() => onChange({ [field]: undefined })}
              >
                <span className={classes.subject}>
                  <span>{field === "queue" ? "Queue" : "Address"}</span> {view[field]}
                </span>
              </Button>
            ),
        )}
      </div>
      <div className={frame.actions}>
        {isFiltered(view) && (
          <Button leftSection={<X size={14} />} onClick={onClear}>
            Clear
          </Button>
        )}
        <Button
          leftSection={view.paused ? <Play size={14} /> : <Pause size={14} />}
          variant={view.paused ? "filled" : "default"}
          onClick={() => onChange({ paused: view.paused ? undefined : true })}
        >
          {view.paused ? "Resume" : "Pause"}
        </Button>
        <Button leftSection={<Download size={14} />} disabled={!onExport} onClick={onExport}>
          Export
        </Button>
      </div>
    </div>
  );
}
