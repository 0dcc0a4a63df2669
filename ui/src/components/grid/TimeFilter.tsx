import { TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import { toLocalField } from "@/format/time";
import classes from "./Filters.module.css";
import { SelectFilter } from "./SelectFilter";
import { PRESETS, type Preset, readInstant, type TimeChoice, type TimeRange } from "./timeRange";

interface TimeFilterProps {
  range: TimeRange;
  presets: Preset[];
  onChange(change: TimeRange): void;
}

/** A preset or a custom range, whose two fields take a line of their own in the toolbar. */
export function TimeFilter({ range, presets, onChange }: TimeFilterProps): ReactNode {
  const backwards = range.from && range.to && range.from >= range.to;
  const options = presets.map((preset): [TimeChoice, string] => [preset, PRESETS[preset].label]);
  return (
    <>
      <SelectFilter<TimeChoice>
        label="Time"
        options={[...options, ["custom", "Custom range"]]}
        value={range.time}
        onChange={(time) => onChange({ time, from: undefined, to: undefined })}
      />
      {range.time === "custom" && (
        <div className={classes.range}>
          {(["from", "to"] as const).map((end) => (
            <TextInput
              key={end}
              className={classes.instant}
              type="datetime-local"
              size="xs"
              max="9999-12-31T23:59"
              label={end === "from" ? "From" : "To"}
              error={end === "to" && backwards && "Must be after the start"}
              // Uncontrolled, since a half-typed date has no value for the URL to hold.
              defaultValue={range[end] && toLocalField(range[end])}
              onChange={({ target }) => onChange({ [end]: readInstant(target.value) })}
            />
          ))}
        </div>
      )}
    </>
  );
}
