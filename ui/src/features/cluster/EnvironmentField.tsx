import { TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useId } from "react";
import { clustersQuery } from "@/api/clusters";
import { useMayEverywhere } from "@/features/permissions/usePermissions";

interface EnvironmentFieldProps {
  value: string;
  /** The cluster has no environment yet, and may stay so. */
  isUnlabelled?: boolean;
  onChange(value: string): void;
}

/** Suggests the labels in use, since a misspelt one escapes its environment's grants. */
export function EnvironmentField({ value, isUnlabelled, onChange }: EnvironmentFieldProps): ReactNode {
  const listId = useId();
  const inUse = new Set(useQuery(clustersQuery).data?.flatMap(({ environment }) => environment ?? []));
  const mayLeaveEmpty = useMayEverywhere()("clusters.manage") || isUnlabelled;
  return (
    <div>
      <TextInput
        label="Environment"
        description="A label such as prod. It is shown before every change, and roles can be granted in it."
        placeholder={mayLeaveEmpty ? "None" : "One in which you manage clusters"}
        required={!mayLeaveEmpty}
        list={listId}
        autoCapitalize="none"
        autoComplete="off"
        spellCheck={false}
        value={value}
        onChange={({ target }) => onChange(target.value.toLowerCase())}
      />
      <datalist id={listId}>
        {[...inUse].sort().map((label) => (
          <option key={label} value={label} />
        ))}
      </datalist>
    </div>
  );
}
