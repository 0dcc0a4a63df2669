import { Checkbox, NativeSelect, SimpleGrid, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { createDivert } from "@/api/routing";
import type { DivertRouting } from "@/api/schema.gen";
import { textFieldsOf } from "@/components/textField";
import { CreateDialog } from "@/features/cluster/CreateDialog";
import { useCluster } from "@/features/cluster/clusterContext";
import { AddressInput } from "./AddressInput";
import { ROUTING_LABELS } from "./wording";

const BLANK = {
  name: "",
  address: "",
  forwardingAddress: "",
  filter: "",
  exclusive: false,
  routingType: "STRIP" as DivertRouting,
};

export function CreateDivertDialog({ onClose }: { onClose(created?: string): void }): ReactNode {
  const clusterId = useCluster().id;
  const [draft, setDraft] = useState(BLANK);
  const text = textFieldsOf(draft, setDraft);
  return (
    <CreateDialog
      noun="divert"
      name={draft.name}
      changeOn={(node) => createDivert(clusterId, { ...draft, filter: draft.filter || undefined, node })}
      onClose={(outcome) => onClose(outcome && draft.name.trim())}
    >
      <TextInput label="Name" required data-autofocus {...text("name")} />
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <AddressInput label="From address" required {...text("address")} />
        <AddressInput label="To address" required {...text("forwardingAddress")} />
      </SimpleGrid>
      <Checkbox
        label="Move messages instead of copying them"
        description="An exclusive divert: the first address's own queues no longer get them."
        checked={draft.exclusive}
        onChange={({ target }) => setDraft({ ...draft, exclusive: target.checked })}
      />
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <TextInput label="Filter" placeholder="Every message" {...text("filter")} />
        <NativeSelect
          label="Routing type"
          data={Object.entries(ROUTING_LABELS).map(([value, label]) => ({ value, label }))}
          value={draft.routingType}
          onChange={({ target }) => setDraft({ ...draft, routingType: target.value as DivertRouting })}
        />
      </SimpleGrid>
    </CreateDialog>
  );
}
