import { NativeSelect, type NativeSelectProps } from "@mantine/core";
import type { ReactNode } from "react";
import { useNodeTargets } from "@/features/cluster/useNodeTargets";

interface NodePickerProps extends Pick<NativeSelectProps, "label" | "aria-label" | "size" | "className"> {
  /** What it means to choose none. */
  unset: string;
  value: string | undefined;
  onChange(node: string | undefined): void;
}

export function NodePicker({ unset, value = "", onChange, ...select }: NodePickerProps): ReactNode {
  const names = new Map([["", unset], ...useNodeTargets().map(({ id, label }) => [id, label] as const)]);
  // A link may give a node's name, or a node that is gone.
  const chosen = names.has(value) ? value : ([...names].find(([, name]) => name === value)?.[0] ?? value);
  if (!names.has(chosen)) names.set(chosen, chosen);
  return (
    <NativeSelect
      {...select}
      data={[...names].map(([node, label]) => ({ value: node, label }))}
      value={chosen}
      onChange={({ target }) => onChange(target.value || undefined)}
    />
  );
}
