import { ActionIcon, Button, Popover, VisuallyHidden } from "@mantine/core";
import { CalendarRange, ChevronLeft, ChevronRight, Undo2, ZoomOut } from "lucide-react";
import { type ReactNode, useState } from "react";
import { serverNow } from "@/api/serverClock";
import { Segments } from "@/components/Segments";
import { CustomRange } from "./CustomRange";
import classes from "./History.module.css";
import { DEFAULT_RANGE, NO_ZOOM, periodOf, RANGE_NAMES, RANGES, type Range, scaled } from "./historyView";
import { type Stretch, stretchOf } from "./steps";
import type { HistoryControls } from "./useHistoryView";

const moments = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  hourCycle: "h23",
});

const OPTIONS = RANGE_NAMES.map((range): [Range, ReactNode] => [
  range,
  <span key={range} title={RANGES[range].label}>
    <VisuallyHidden>Last </VisuallyHidden>
    {range}
  </span>,
]);

function ZoomTools({ shown, onZoom }: Pick<HistoryControls, "onZoom"> & { shown: Stretch }): ReactNode {
  const [start, end] = shown;
  const half = (end - start) / 2;
  const tools = [
    ["Earlier", ChevronLeft, [start - half, end - half]],
    ["Zoom out", ZoomOut, scaled(shown, 2)],
    ["Later", ChevronRight, [start + half, end + half]],
  ] satisfies [string, unknown, Stretch][];
  return (
    <div className={classes.tools}>
      {tools.map(([label, Icon, stretch]) => (
        <ActionIcon key={label} size={30} aria-label={label} title={label} onClick={() => onZoom(stretch)}>
          <Icon size={15} />
        </ActionIcon>
      ))}
      <Button ml={4} leftSection={<Undo2 size={14} />} onClick={() => onZoom()}>
        Reset zoom
      </Button>
    </div>
  );
}

export function RangePicker({ view, onChange, onZoom }: HistoryControls): ReactNode {
  const [open, setOpen] = useState(false);
  const period = periodOf(view);
  const isZoomed = "from" in period;
  const shown: Stretch = isZoomed
    ? stretchOf(period)
    : [serverNow() - period.lastSeconds * 1000, serverNow()];
  return (
    <>
      {isZoomed && <ZoomTools shown={shown} onZoom={onZoom} />}
      <div className={classes.range}>
        <Segments
          label="Range"
          options={OPTIONS}
          value={isZoomed ? undefined : (view.range ?? DEFAULT_RANGE)}
          onChange={(range) => onChange({ ...NO_ZOOM, range: range === DEFAULT_RANGE ? undefined : range })}
        />
        <Popover opened={open} onChange={setOpen} position="bottom-end" trapFocus returnFocus>
          <Popover.Target>
            <Button leftSection={<CalendarRange size={14} />} onClick={() => setOpen(!open)}>
              {isZoomed ? moments.formatRange(...shown) : "Custom"}
            </Button>
          </Popover.Target>
          <Popover.Dropdown>
            <CustomRange
              shown={shown}
              onApply={(stretch) => {
                setOpen(false);
                onZoom(stretch);
              }}
            />
          </Popover.Dropdown>
        </Popover>
      </div>
    </>
  );
}
