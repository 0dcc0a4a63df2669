import { Button, Group, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { capabilitiesQuery } from "@/api/clusters";
import type { Capability, CapabilityName, CapabilityState } from "@/api/schema.gen";
import { FaultNotice } from "@/components/Failure";
import { Loaded } from "@/components/Loaded";
import { Page, Panel, PanelRow, Section } from "@/components/Page";
import { type Look, StatusIcon, StatusOf } from "@/components/Status";
import { useCluster } from "@/features/cluster/clusterContext";
import { isRefusal } from "@/features/cluster/states";
import { Editable } from "@/features/permissions/Editable";
import { LinkButton } from "@/features/shell/LinkButton";
import { useTitle } from "@/features/shell/useTitle";
import { isSameReason, type Reason, reasonsOf, sharedFaults } from "./reasons";

const MEANINGS: Record<CapabilityName, { title: string; description: string }> = {
  MANAGEMENT_READ: {
    title: "Management read",
    description: "Read the topology and list queues, over Jolokia.",
  },
  MANAGEMENT_WRITE: {
    title: "Management write",
    description: "Change queues and their messages, over Jolokia.",
  },
  NOTIFICATIONS: {
    title: "Notifications",
    description: "Hear each live broker's events as they happen, over Core.",
  },
  MESSAGE_IO: { title: "Message I/O", description: "Read whole messages and send typed ones, over Core." },
};

const STATES: Record<CapabilityState, Look> = {
  available: { label: "Available", tone: "ok" },
  unavailable: { label: "Unavailable", tone: "critical" },
  unknown: { label: "Unknown", tone: "unknown" },
};

function Evidence({ capability, shared }: { capability: Capability; shared: Reason[] }): ReactNode {
  const clusterId = useCluster().id;
  const reasons = reasonsOf(capability);
  const own = reasons.filter((reason) => !shared.some((other) => isSameReason(reason, other)));
  return (
    <Stack gap={8} c="dimmed" fz="xs">
      {capability.brokers.length > 0 && (
        <Group component="ul" gap="4px 16px">
          {capability.brokers.map(({ brokerId, brokerName, state }) => (
            <Group component="li" key={brokerId} gap={5}>
              <StatusIcon {...STATES[state]} size={12} />
              {brokerName}
            </Group>
          ))}
        </Group>
      )}
      {own.length < reasons.length && <p>See the fault above.</p>}
      {own.map(({ state, ...fault }) =>
        state === "unavailable" ? (
          <FaultNotice key={fault.detail} fault={fault} tone="critical" />
        ) : (
          <p key={fault.detail}>{fault.detail}</p>
        ),
      )}
      {capability.name === "NOTIFICATIONS" && capability.state === "unavailable" && (
        <p>Brokers replay nothing, so the events of a broker that is not heard are lost.</p>
      )}
      {capability.name === "MESSAGE_IO" && capability.state === "unavailable" && (
        <Group justify="space-between" gap={8}>
          Without Core, messages are shown as Jolokia's previews, which the broker cuts short.
          <Editable>
            <LinkButton to="/clusters/$clusterId/settings" params={{ clusterId }}>
              Edit Core settings
            </LinkButton>
          </Editable>
        </Group>
      )}
    </Stack>
  );
}

export function CapabilitiesScreen(): ReactNode {
  const cluster = useCluster();
  useTitle("Capabilities", cluster.name);
  const refused = cluster.problems.find(({ fault }) => isRefusal(fault));
  return (
    <Loaded query={useQuery(capabilitiesQuery(cluster.id))} subject="the capabilities">
      {(capabilities) => (
        <Page narrow>
          <Section
            title="What the brokers allow"
            description="Learned from ordinary polls, Core connections and the event subscription. Nothing is changed to find out."
            action={
              refused && (
                <Button
                  renderRoot={(props) => (
                    <Link
                      to="/clusters/$clusterId/topology"
                      params={{ clusterId: cluster.id }}
                      search={{ node: refused.nodeId ?? undefined }}
                      {...props}
                    />
                  )}
                >
                  Retry or edit credentials
                </Button>
              )
            }
          >
            {sharedFaults(capabilities).map((fault) => (
              <FaultNotice key={fault.detail} fault={fault} tone="critical" />
            ))}
            <Panel>
              {capabilities.map((capability) => (
                <PanelRow
                  key={capability.name}
                  {...MEANINGS[capability.name]}
                  detail={<Evidence capability={capability} shared={sharedFaults(capabilities)} />}
                >
                  <StatusOf look={STATES[capability.state]} />
                </PanelRow>
              ))}
            </Panel>
          </Section>
        </Page>
      )}
    </Loaded>
  );
}
