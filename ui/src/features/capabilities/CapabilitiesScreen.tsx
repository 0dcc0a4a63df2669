import { Button, Group, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { capabilitiesQuery } from "@/api/clusters";
import type { Capability, CapabilityName, CapabilityState, ErrorCode } from "@/api/schema.gen";
import { FaultNotice } from "@/components/Failure";
import { Loaded } from "@/components/Loaded";
import { Page, Panel, PanelRow, Section } from "@/components/Page";
import { Status, StatusIcon } from "@/components/Status";
import { useCluster } from "@/features/cluster/clusterContext";
import type { StateLook } from "@/features/cluster/states";
import { useTitle } from "@/features/shell/useTitle";

const MEANINGS: Record<CapabilityName, { title: string; description: string }> = {
  MANAGEMENT_READ: {
    title: "Management read",
    description: "Read the topology and list queues, over Jolokia.",
  },
  MANAGEMENT_WRITE: {
    title: "Management write",
    description: "Change queues and their messages, over Jolokia.",
  },
  NOTIFICATIONS: { title: "Notifications", description: "Receive the brokers' own events as they happen." },
  MESSAGE_IO: { title: "Message I/O", description: "Read whole messages and send new ones." },
};

const STATES: Record<CapabilityState, StateLook> = {
  available: { label: "Available", tone: "ok" },
  unavailable: { label: "Unavailable", tone: "critical" },
  unknown: { label: "Unknown", tone: "unknown" },
};

const REFUSALS: ErrorCode[] = ["broker-credentials-refused", "broker-throttled", "broker-origin-refused"];

/** Each distinct reason once, with the brokers that give it. */
function reasonsOf(capability: Capability) {
  const explained = capability.brokers.length > 0 ? capability.brokers : [{ ...capability, brokerName: "" }];
  return [...new Set(explained.flatMap(({ reason }) => reason ?? []))].flatMap((reason) => {
    const [first, ...rest] = explained.filter((entry) => entry.reason === reason);
    if (!first) return [];
    const names = [first, ...rest].map((entry) => entry.brokerName).join(", ");
    const isGeneral = rest.length + 1 === explained.length;
    return {
      state: first.state,
      fix: first.fix ?? undefined,
      detail: isGeneral ? reason : `${names}: ${reason}`,
    };
  });
}

function Evidence({ capability }: { capability: Capability }): ReactNode {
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
      {reasonsOf(capability).map(({ state, ...fault }) =>
        state === "unavailable" ? (
          <FaultNotice key={fault.detail} fault={fault} tone="critical" />
        ) : (
          <p key={fault.detail}>{fault.detail}</p>
        ),
      )}
    </Stack>
  );
}

export function CapabilitiesScreen(): ReactNode {
  const cluster = useCluster();
  useTitle("Capabilities", cluster.name);
  const refused = cluster.problems.find(({ fault }) => fault && REFUSALS.includes(fault.code));
  return (
    <Loaded query={useQuery(capabilitiesQuery(cluster.id))} subject="the capabilities">
      {(capabilities) => (
        <Page narrow>
          <Section
            title="What the brokers allow"
            description="Learned from ordinary polls. Finding out never writes to a broker."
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
            <Panel>
              {capabilities.map((capability) => (
                <PanelRow
                  key={capability.name}
                  {...MEANINGS[capability.name]}
                  detail={<Evidence capability={capability} />}
                >
                  <Status tone={STATES[capability.state].tone}>{STATES[capability.state].label}</Status>
                </PanelRow>
              ))}
            </Panel>
          </Section>
        </Page>
      )}
    </Loaded>
  );
}
