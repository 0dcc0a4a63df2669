import type { ReactNode } from "react";
import { Notices } from "@/components/Notice";
import { Page, Panel, PanelRow, Section } from "@/components/Page";
import { Tag } from "@/components/Status";
import { useMayEverywhere } from "@/features/permissions/usePermissions";
import { useTitle } from "@/features/shell/useTitle";
import { ReachNotices } from "../ReachNotices";
import { useChannels } from "../useChannels";
import { ChannelSection } from "./ChannelSection";
import { DeliveryLog } from "./DeliveryLog";
import { KINDS } from "./kinds";

function NamesOnly(): ReactNode {
  const channels = useChannels() ?? [];
  return (
    <Section
      title="Channels"
      description="Seeing where they lead, testing and changing them need the permission settings.manage."
    >
      {channels.length > 0 && (
        <Panel>
          {channels.map(({ id, name, kind, enabled, default: isDefault }) => (
            <PanelRow key={id} title={name} description={KINDS[kind].label}>
              {isDefault && <Tag>default</Tag>}
              {!enabled && <Tag tone="warning">off</Tag>}
            </PanelRow>
          ))}
        </Panel>
      )}
    </Section>
  );
}

export function ChannelsScreen(): ReactNode {
  useTitle("Channels", "Alerts");
  const mayConfigure = useMayEverywhere()("settings.manage");
  return (
    <Page>
      <Notices>
        <ReachNotices atChannels />
      </Notices>
      {mayConfigure ? <ChannelSection /> : <NamesOnly />}
      <DeliveryLog />
    </Page>
  );
}
