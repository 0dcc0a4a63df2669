import { Checkbox, NativeSelect, SimpleGrid, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { createQueue } from "@/api/queueChanges";
import type { RoutingType } from "@/api/schema.gen";
import { Disclosure } from "@/components/Disclosure";
import { textFieldsOf } from "@/components/textField";
import { CreateDialog } from "@/features/cluster/CreateDialog";
import { useCluster } from "@/features/cluster/clusterContext";
import { ROUTING_LABELS } from "@/features/routing/wording";
import { OptionFields } from "./OptionFields";
import { changedOptions, type OptionsDraft, USUAL_OPTIONS } from "./optionsDraft";

const BLANK = {
  name: "",
  address: "",
  routingType: "ANYCAST" as RoutingType,
  durable: true,
  lastValueKey: "",
};

/** `onClose` is given the queue's name if it may now exist. */
export function CreateQueueDialog({ onClose }: { onClose(created?: string): void }): ReactNode {
  const clusterId = useCluster().id;
  const [draft, setDraft] = useState(BLANK);
  const [edits, setEdits] = useState<OptionsDraft>({});
  const text = textFieldsOf(draft, setDraft);
  const options = changedOptions(edits, USUAL_OPTIONS);
  return (
    <CreateDialog
      noun="queue"
      name={draft.name}
      changeOn={(node) => createQueue(clusterId, { ...draft, options, node })}
      onClose={(outcome) => onClose(outcome && draft.name.trim())}
      extras={
        <Disclosure title="Options">
          <OptionFields
            current={USUAL_OPTIONS}
            edits={edits}
            blankLimit="The address's default"
            onChange={setEdits}
          />
          <Checkbox
            label="Durable"
            description="The queue and its durable messages survive a restart."
            checked={draft.durable}
            onChange={({ target }) => setDraft({ ...draft, durable: target.checked })}
          />
          <TextInput
            label="Last-value key"
            placeholder="None"
            description="Keeps only the newest message for each value of this property."
            {...text("lastValueKey")}
          />
        </Disclosure>
      }
    >
      <TextInput label="Name" required data-autofocus {...text("name")} />
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <TextInput
          label="Address"
          placeholder={draft.name || "Same as the name"}
          description="It is created if it is missing."
          {...text("address")}
        />
        <NativeSelect
          label="Routing"
          description={
            draft.routingType === "ANYCAST"
              ? "Queues share the address's messages."
              : "Each queue gets a copy."
          }
          data={(["ANYCAST", "MULTICAST"] as const).map((value) => ({ value, label: ROUTING_LABELS[value] }))}
          value={draft.routingType}
          onChange={({ target }) => setDraft({ ...draft, routingType: target.value as RoutingType })}
        />
      </SimpleGrid>
    </CreateDialog>
  );
}
