import { Button, Checkbox, NativeSelect, Popover, Stack } from "@mantine/core";
import { SlidersHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import frame from "@/components/grid/GridScreen.module.css";
import { SearchField } from "@/components/grid/SearchField";
import { Segments } from "@/components/Segments";
import classes from "./QueuesScreen.module.css";
import { DEFAULT_SORT, FILTERS, type QueueView, SORT_FIELDS } from "./queueView";

interface ViewControls {
  view: QueueView;
  onChange(change: QueueView): void;
}

const SORT_OPTIONS = Object.entries(SORT_FIELDS).flatMap(([field, label]) =>
  field === "name"
    ? [
        { value: "name", label: "Name, A to Z" },
        { value: "-name", label: "Name, Z to A" },
      ]
    : [
        { value: `-${field}`, label: `${label}, most first` },
        { value: field, label: `${label}, fewest first` },
      ],
);

function DisplayOptions({ view, onChange }: ViewControls): ReactNode {
  const hidden = [view.hideInternal, view.hideTemporary].filter(Boolean).length;
  return (
    <Popover position="bottom-end" width={240} trapFocus returnFocus withinPortal={false}>
      <Popover.Target>
        <Button leftSection={<SlidersHorizontal size={14} />}>Display{hidden > 0 && ` · ${hidden}`}</Button>
      </Popover.Target>
      <Popover.Dropdown>
        <Stack gap="sm">
          <NativeSelect
            label="Order"
            data={SORT_OPTIONS}
            value={view.sort ?? DEFAULT_SORT}
            onChange={({ target }) =>
              onChange({ sort: target.value === DEFAULT_SORT ? undefined : target.value })
            }
          />
          <Checkbox
            label="Hide internal queues"
            checked={Boolean(view.hideInternal)}
            onChange={({ target }) => onChange({ hideInternal: target.checked || undefined })}
          />
          <Checkbox
            label="Hide temporary queues"
            checked={Boolean(view.hideTemporary)}
            onChange={({ target }) => onChange({ hideTemporary: target.checked || undefined })}
          />
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}

interface QueueToolbarProps extends ViewControls {
  onLeaveDown(): void;
  /** Actions on the queues. */
  children: ReactNode;
}

export function QueueToolbar({ view, onChange, onLeaveDown, children }: QueueToolbarProps): ReactNode {
  const filters = [[undefined, "All"], ...Object.entries(FILTERS)] as [QueueView["only"], string][];
  return (
    <div className={frame.toolbar}>
      <SearchField
        label="Search queues"
        placeholder="Search name or address"
        value={view.q}
        onChange={(q) => onChange({ q })}
        onLeaveDown={onLeaveDown}
      />
      <Segments
        label="Show"
        className={classes.filters}
        options={filters}
        value={view.only}
        onChange={(only) => onChange({ only })}
      />
      <div className={frame.actions}>
        <DisplayOptions view={view} onChange={onChange} />
        {children}
      </div>
    </div>
  );
}
