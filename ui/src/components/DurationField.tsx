import { NativeSelect, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import { type Span, UNIT_SECONDS, type Unit } from "@/format/span";
import classes from "./DurationField.module.css";

interface DurationFieldProps {
  label: string;
  min: number;
  maxDays: number;
  value: Span;
  onChange(value: Span): void;
}

export function DurationField({ label, min, maxDays, value, onChange }: DurationFieldProps): ReactNode {
  const ending = Number(value.amount) === 1 ? "" : "s";
  return (
    <div className={classes.duration}>
      <TextInput
        label={label}
        type="number"
        required
        min={min}
        max={(maxDays * UNIT_SECONDS.day) / UNIT_SECONDS[value.unit]}
        value={value.amount}
        onChange={({ target }) => onChange({ ...value, amount: target.value })}
      />
      <NativeSelect
        aria-label="Unit of time"
        data={Object.keys(UNIT_SECONDS).map((unit) => ({ value: unit, label: unit + ending }))}
        value={value.unit}
        onChange={({ target }) => onChange({ ...value, unit: target.value as Unit })}
      />
    </div>
  );
}
