import { NativeSelect } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { clustersQuery } from "@/api/clusters";
import type { Grant } from "@/api/schema.gen";
import { ROLES } from "./grants";

interface GrantFieldsProps {
  /** With none, the token may do all that its user may. */
  value: Grant | undefined;
  onChange(grant: Grant | undefined): void;
}

export function GrantFields({ value, onChange }: GrantFieldsProps): ReactNode {
  const clusters = useQuery(clustersQuery).data?.toSorted((a, b) => a.name.localeCompare(b.name)) ?? [];
  return (
    <>
      <NativeSelect
        label="Access"
        description={value && ROLES[value.role]?.description}
        data={[
          { value: "", label: "Everything that you can do" },
          ...Object.entries(ROLES).map(([role, { label }]) => ({ value: role, label })),
        ]}
        value={value?.role ?? ""}
        onChange={({ target }) =>
          onChange(target.value ? { ...value, role: target.value as Grant["role"] } : undefined)
        }
      />
      {value && (
        <NativeSelect
          label="Cluster"
          data={[
            { value: "", label: "Every cluster" },
            ...clusters.map(({ id, name }) => ({ value: id, label: name })),
          ]}
          value={value.clusterId ?? ""}
          onChange={({ target }) => onChange({ ...value, clusterId: target.value || undefined })}
        />
      )}
    </>
  );
}
