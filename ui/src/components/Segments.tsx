import type { ReactNode } from "react";
import classes from "./Segments.module.css";

interface SegmentsProps<Value> {
  label: string;
  className?: string;
  options: (readonly [Value, ReactNode])[];
  value: Value;
  onChange(value: Value): void;
}

/** A choice of one among a few, all in view. */
export function Segments<Value>({
  label,
  className = "",
  options,
  value,
  onChange,
}: SegmentsProps<Value>): ReactNode {
  return (
    <fieldset className={`${classes.segments} ${className}`} aria-label={label}>
      {options.map(([option, text]) => (
        <button
          key={String(option)}
          type="button"
          aria-pressed={option === value}
          onClick={() => onChange(option)}
        >
          {text}
        </button>
      ))}
    </fieldset>
  );
}
