import { NativeSelect, SimpleGrid, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { clustersQuery } from "@/api/clusters";
import type { AlertScope } from "@/api/schema.gen";
import { textFieldsOf } from "@/components/textField";
import { useMayEverywhere } from "@/features/permissions/usePermissions";
import type { Measured } from "./rules/wording";
import { describeScope, manageableScopes } from "./scope";

export function useManageableScopes(): AlertScope[] {
  return manageableScopes(useQuery(clustersQuery).data ?? [], useMayEverywhere()("alerts.manage"));
}

const keyOf = ({ clusterId, environment }: AlertScope): string => `${clusterId ?? ""}:${environment ?? ""}`;

interface Aim {
  scope: AlertScope;
  queues: string;
}

interface ScopeFieldsProps {
  value: Aim;
  /** No pattern narrows a figure of nodes. An expectation goes by its request address. */
  of?: Measured;
  onChange(value: Aim): void;
}

/** The clusters and queues that a rule or silence is for. */
export function ScopeFields({ value: { scope, queues }, of, onChange }: ScopeFieldsProps): ReactNode {
  const clusters = useQuery(clustersQuery).data;
  // Its own is always offered, or the list would show another than the one that is saved.
  const scopes = new Map([...useManageableScopes(), scope].map((own) => [keyOf(own), own]));
  return (
    <SimpleGrid cols={{ base: 1, xs: 2 }}>
      <NativeSelect
        label="Clusters"
        data={[...scopes].map(([value, own]) => ({ value, label: describeScope(own, clusters) }))}
        value={keyOf(scope)}
        onChange={({ target }) => onChange({ scope: scopes.get(target.value) ?? scope, queues })}
      />
      {of !== "node" && (
        <TextInput
          label={of === "expectation" ? "Request addresses" : "Queues"}
          placeholder="All"
          description="Such as orders.*, !*.retry"
          maxLength={1000}
          {...textFieldsOf({ scope, queues }, onChange)("queues")}
        />
      )}
    </SimpleGrid>
  );
}
