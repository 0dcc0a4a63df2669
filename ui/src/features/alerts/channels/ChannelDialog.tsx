import { Checkbox, NativeSelect, SimpleGrid, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { refreshAlerts } from "@/api/alerts";
import { createChannel, editChannel } from "@/api/channels";
import type { AlertChannel, ChannelKind, SavedChannel } from "@/api/schema.gen";
import { Disclosure } from "@/components/Disclosure";
import { textFieldsOf } from "@/components/textField";
import { EditDialog } from "@/features/changes/EditDialog";
import { PemField } from "@/features/connection/TlsFields";
import { draftOf, requestOf } from "./channelDraft";
import { DestinationFields } from "./DestinationFields";
import { KINDS } from "./kinds";

interface ChannelDialogProps {
  /** With none, one is added. */
  channel?: AlertChannel;
  /** There is no default yet, so a new channel starts as one. */
  needsDefault: boolean;
  onSaved(saved: SavedChannel): void;
  onClose(): void;
}

export function ChannelDialog({ channel, needsDefault, onSaved, onClose }: ChannelDialogProps): ReactNode {
  const [draft, setDraft] = useState({ ...draftOf(channel), isDefault: channel?.default ?? needsDefault });
  const change = channel ? editChannel(channel.id, requestOf(draft)) : createChannel(requestOf(draft));
  return (
    <EditDialog
      title={channel ? `Edit the channel ${channel.name}` : "New channel"}
      change={{ ...change, apply: () => change.apply().then(onSaved) }}
      confirmLabel={channel ? "Save channel" : "Add channel"}
      refresh={refreshAlerts}
      onClose={onClose}
    >
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <TextInput
          label="Name"
          placeholder="Such as On call"
          required
          data-autofocus
          {...textFieldsOf(draft, setDraft)("name")}
        />
        <NativeSelect
          label="Kind"
          disabled={Boolean(channel)}
          data={Object.entries(KINDS).map(([value, { label }]) => ({ value, label }))}
          value={draft.kind}
          // What was typed for one service must not go to another.
          onChange={({ target }) =>
            setDraft({
              ...draftOf(),
              name: draft.name,
              isDefault: draft.isDefault,
              kind: target.value as ChannelKind,
            })
          }
        />
      </SimpleGrid>
      <DestinationFields draft={draft} channel={channel} onChange={setDraft} />
      <Checkbox
        label="Default channel"
        description="It gets the alerts of every rule that names no channel."
        checked={draft.isDefault}
        onChange={({ target }) => setDraft({ ...draft, isDefault: target.checked })}
      />
      <Disclosure title="Private certificate authority" startsOpen={draft.caCertificate !== ""}>
        <PemField
          label="CA certificate"
          placeholder="-----BEGIN CERTIFICATE-----"
          value={draft.caCertificate}
          onChange={(caCertificate) => setDraft({ ...draft, caCertificate })}
        />
      </Disclosure>
    </EditDialog>
  );
}
