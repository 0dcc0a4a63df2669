import { NativeSelect } from "@mantine/core";
import type { ReactNode } from "react";
import classes from "./Filters.module.css";

type Option<Value> = [value: Value, label: string];

interface SelectFilterProps<Value> {
  label: string;
  options: Option<Value>[];
  /** More options, under headings. */
  groups?: Record<string, Option<Value>[]>;
  value: Value | undefined;
  onChange(value: Value | undefined): void;
}

const toItem = ([value, label]: Option<string>) => ({ value, label });

/** A toolbar's choice of one value, or of any. */
export function SelectFilter<Value extends string>(props: SelectFilterProps<Value>): ReactNode {
  const { label, options, groups = {}, value, onChange } = props;
  const items = [toItem(["", `Any ${label.toLowerCase()}`]), ...options.map(toItem)];
  // A link may name a removed cluster, or a user from long ago.
  const isOffered = [options, ...Object.values(groups)].flat().some(([offered]) => offered === value);
  if (value && !isOffered) items.push({ value, label: value });
  return (
    <NativeSelect
      className={classes.filter}
      size="xs"
      aria-label={label}
      data-chosen={value ? true : undefined}
      data={[
        ...items,
        ...Object.entries(groups).map(([group, rest]) => ({ group, items: rest.map(toItem) })),
      ]}
      value={value ?? ""}
      onChange={({ target }) => onChange((target.value as Value) || undefined)}
    />
  );
}
