import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { channelsQuery } from "@/api/channels";
import type { SavedChannel } from "@/api/schema.gen";
import { Loaded } from "@/components/Loaded";
import { Notice } from "@/components/Notice";
import { Panel, PanelRow, Section } from "@/components/Page";
import { useView } from "@/routes/useView";
import { readAlertView } from "../alertView";
import { CreateButton } from "../CreateButton";
import { recipients } from "../reach";
import { ChannelDialog } from "./ChannelDialog";
import { ChannelRow } from "./ChannelRow";
import { SigningSecret } from "./SigningSecret";

export function ChannelSection(): ReactNode {
  const { view, onChange } = useView(readAlertView);
  // As often as the delivery log below it, so that the two agree.
  const query = useQuery({ ...channelsQuery, refetchInterval: 5000 });
  const [saved, setSaved] = useState<SavedChannel>();
  const edited = query.data?.items.find(({ id }) => id === view.open);
  const isEditing = Boolean(edited ?? view.create);
  return (
    <Section
      title="Channels"
      description="Where alerts are sent. A rule that names none uses the defaults."
      action={<CreateButton>New channel</CreateButton>}
    >
      <Loaded query={query} subject="the channels">
        {({ items, publicUrl }) => (
          <>
            {!publicUrl && (
              <Notice tone="warning" title="Notifications have no links.">
                <p>
                  Start the server with <code>--public-url</code>, so that each leads to its evidence.
                </p>
              </Notice>
            )}
            <Panel>
              {items.length === 0 && (
                <PanelRow
                  title="No channel yet"
                  description="Add Slack, Teams, PagerDuty, email, Alertmanager or a signed webhook."
                />
              )}
              {items.map((channel) => (
                <ChannelRow
                  key={channel.id}
                  channel={channel}
                  onEdit={() => onChange({ open: channel.id })}
                />
              ))}
            </Panel>
            {isEditing && (
              <ChannelDialog
                key={edited?.id}
                channel={edited}
                needsDefault={recipients([], items).length === 0}
                onSaved={setSaved}
                onClose={() => onChange({ create: undefined, open: undefined })}
              />
            )}
          </>
        )}
      </Loaded>
      {!isEditing && saved?.signingSecret && (
        <SigningSecret name={saved.name} secret={saved.signingSecret} onClose={() => setSaved(undefined)} />
      )}
    </Section>
  );
}
