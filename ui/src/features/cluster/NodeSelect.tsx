import { NativeSelect } from "@mantine/core";
import type { ReactNode } from "react";
import type { NodeTarget } from "./nodeTargets";

interface NodeSelectProps {
  targets: NodeTarget[];
  /** With none, every node. */
  value: NodeTarget | undefined;
  onChange(target: NodeTarget | undefined): void;
}

/** Where a change is made. With one node there is nothing to ask. */
export function NodeSelect({ targets, value, onChange }: NodeSelectProps): ReactNode {
  if (targets.length < 2) return null;
  return (
    <NativeSelect
      label="Nodes"
      data={[{ value: "", label: "All nodes" }, ...targets.map(({ id, label }) => ({ value: id, label }))]}
      value={value?.id ?? ""}
      onChange={({ target }) => onChange(targets.find(({ id }) => id === target.value))}
    />
  );
}
