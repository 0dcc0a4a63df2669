import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { refreshClusters, removeBroker, topologyQuery } from "@/api/clusters";
import type { Cluster } from "@/api/schema.gen";
import { Panel, PanelRow, Section } from "@/components/Page";
import { StatusOf, Tag } from "@/components/Status";
import { ChangeButton } from "@/features/changes/ChangeButton";
import { BROKER_STATES } from "@/features/cluster/states";
import { BrokerDialog, type BrokerDraft } from "@/features/connection/BrokerDialog";
import { Editable } from "@/features/permissions/Editable";
import { CoreLine } from "./CoreLine";

export function BrokerList({ cluster }: { cluster: Cluster }): ReactNode {
  const [editing, setEditing] = useState<BrokerDraft>();
  const statuses = useQuery(topologyQuery(cluster.id)).data?.nodes.flatMap((node) => node.brokers);
  return (
    <Section
      title="Brokers"
      description="Credentials are sent to these addresses and to no others."
      action={
        <Editable>
          <Button leftSection={<Plus size={14} />} onClick={() => setEditing({ url: "" })}>
            Add broker
          </Button>
        </Editable>
      }
    >
      <Panel>
        {cluster.brokers.length === 0 && (
          <PanelRow
            title="No brokers discovered yet"
            description="Each appears here as soon as it is found."
          />
        )}
        {cluster.brokers.map((broker) => {
          const status = statuses?.find(({ id }) => id === broker.id);
          const name = status?.name ?? new URL(broker.url).host;
          const state = BROKER_STATES[status?.state ?? "unknown"];
          return (
            <PanelRow
              key={broker.id}
              title={
                <>
                  {name}
                  <StatusOf look={state} />
                  {status?.absentSince && <Tag tone="warning">no longer listed</Tag>}
                </>
              }
              description={broker.origin ? `${broker.url}, with Origin ${broker.origin}` : broker.url}
              detail={
                !cluster.declared?.retiredAt && (
                  <CoreLine cluster={cluster} broker={broker} condition={status?.state} />
                )
              }
            >
              <Editable>
                <Button aria-label={`Edit ${name}`} onClick={() => setEditing(broker)}>
                  Edit
                </Button>
                <ChangeButton
                  verb="Remove"
                  subject={name}
                  change={removeBroker(cluster.id, broker.id)}
                  onDone={refreshClusters}
                />
              </Editable>
            </PanelRow>
          );
        })}
      </Panel>
      {editing && (
        <BrokerDialog clusterId={cluster.id} broker={editing} onClose={() => setEditing(undefined)} />
      )}
    </Section>
  );
}
