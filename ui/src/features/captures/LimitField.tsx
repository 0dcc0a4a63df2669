import { TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import { LIMITS, type Limit } from "./captureDraft";

interface LimitFieldProps {
  limit: Limit;
  value: string | undefined;
  onChange(value: string): void;
}

export function LimitField({ limit, value = "", onChange }: LimitFieldProps): ReactNode {
  const { label, usual, min, max } = LIMITS[limit];
  return (
    <TextInput
      type="number"
      {...{ label, min, max, value }}
      placeholder={usual}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}
