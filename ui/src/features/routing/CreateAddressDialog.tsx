import { NativeSelect, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { createAddress } from "@/api/routing";
import type { RoutingType } from "@/api/schema.gen";
import { textFieldsOf } from "@/components/textField";
import { CreateDialog } from "@/features/cluster/CreateDialog";
import { useCluster } from "@/features/cluster/clusterContext";
import { describeRouting } from "./wording";

const ROUTINGS: RoutingType[][] = [["ANYCAST"], ["MULTICAST"], ["ANYCAST", "MULTICAST"]];

export function CreateAddressDialog({ onClose }: { onClose(created?: string): void }): ReactNode {
  const clusterId = useCluster().id;
  const [draft, setDraft] = useState({ name: "", routingTypes: ROUTINGS[0] });
  return (
    <CreateDialog
      noun="address"
      name={draft.name}
      changeOn={(node) => createAddress(clusterId, { ...draft, node })}
      onClose={(outcome) => onClose(outcome && draft.name.trim())}
    >
      <TextInput
        label="Name"
        description="Until it has a queue, what is sent to it may be dropped."
        required
        data-autofocus
        {...textFieldsOf(draft, setDraft)("name")}
      />
      <NativeSelect
        label="Routing"
        description="Anycast gives each message to one of its queues, and multicast to all of them."
        data={ROUTINGS.map((routingTypes) => describeRouting({ routingTypes }))}
        onChange={({ target }) => setDraft({ ...draft, routingTypes: ROUTINGS[target.selectedIndex] })}
      />
    </CreateDialog>
  );
}
