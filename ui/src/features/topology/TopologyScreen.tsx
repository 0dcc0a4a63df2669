import { Button } from "@mantine/core";
import { useMediaQuery } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { Fragment, lazy, type ReactNode, Suspense, useState } from "react";
import { topologyQuery } from "@/api/clusters";
import type { Node, Topology, UnregisteredBroker } from "@/api/schema.gen";
import { Answered } from "@/components/Answered";
import { Loaded } from "@/components/Loaded";
import { Loading } from "@/components/Loading";
import { Notice } from "@/components/Notice";
import { useCluster } from "@/features/cluster/clusterContext";
import { HEALTH } from "@/features/cluster/states";
import { BrokerDialog } from "@/features/connection/BrokerDialog";
import { Editable } from "@/features/permissions/Editable";
import { useTitle } from "@/features/shell/useTitle";
import { PHONE } from "@/theme/theme";
import { NodeDetails } from "./NodeDetails";
import classes from "./TopologyScreen.module.css";

const Graph = lazy(async () => ({ default: (await import("./Graph")).Graph }));

const NodeHistory = lazy(async () => ({
  default: (await import("@/features/history/NodeHistory")).NodeHistory,
}));

function Charts({ node }: { node: Node }): ReactNode {
  return (
    <div className={classes.charts}>
      <Suspense fallback={<Loading subject="the history" />}>
        <NodeHistory id={node.id} name={node.name} />
      </Suspense>
    </div>
  );
}

interface Selection {
  nodeId: string | undefined;
  onSelect(nodeId: string): void;
}

function TopologyView({ topology, nodeId, onSelect }: Selection & { topology: Topology }): ReactNode {
  const cluster = useCluster();
  // A graph that fits a phone is too small to read, so a phone lists every node instead.
  const phone = useMediaQuery(PHONE, false, { getInitialValueInEffect: false });
  const [confirming, setConfirming] = useState<UnregisteredBroker>();
  const find = (id: string | undefined) => topology.nodes.find((node) => node.id === id);
  // Chosen once, so that a refresh does not swap the details under the reader.
  const [firstId] = useState(
    cluster.problems.find((problem) => problem.nodeId)?.nodeId ?? topology.nodes[0]?.id,
  );
  const selected = find(nodeId) ?? find(firstId) ?? topology.nodes[0];
  const others = phone ? topology.nodes.filter((node) => node !== selected) : [];
  const brokers = topology.nodes.flatMap((node) => node.brokers);
  const answering = brokers.filter(({ state }) => ["active", "standby", "starting"].includes(state));
  const general = cluster.problems.filter(
    (problem) => !problem.nodeId && problem.kind !== "unregisteredBrokers",
  );

  return (
    <div className={classes.screen}>
      {!phone && (
        <div className={classes.canvas}>
          <div className={classes.graph}>
            <Suspense fallback={<Loading subject="the graph" />}>
              <Graph
                topology={topology}
                selectedId={selected?.id}
                onSelect={onSelect}
                onConfirm={setConfirming}
              />
            </Suspense>
          </div>
          {selected && <Charts node={selected} />}
        </div>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
      <section className={classes.inspector} aria-label="Details" tabIndex={0}>
        <div className={classes.notices}>
          {general.map((problem) => (
            <Notice key={problem.kind} tone={HEALTH[problem.severity].tone} title={problem.summary} />
          ))}
          {topology.unregistered.map((member) => (
            <Notice
              key={member.messagingAddress}
              tone="warning"
              title={`${member.messagingAddress} is not registered`}
              action={
                <Editable>
                  <Button onClick={() => setConfirming(member)}>Confirm</Button>
                </Editable>
              }
            >
              {member.live
                ? "Its queues are missing from every total."
                : "A failover to it would not be followed."}
              {cluster.declared && " Add it to this cluster in the clusters file."}
            </Notice>
          ))}
        </div>
        {[selected ?? [], others].flat().map((node) => (
          <Fragment key={node.id}>
            <NodeDetails node={node} />
            {phone && <Charts node={node} />}
          </Fragment>
        ))}
        <p className={classes.polled}>
          {topology.polledAt ? (
            <Answered count={answering.length} of={brokers.length} noun="broker" time={topology.polledAt} />
          ) : (
            "Brokers not polled yet"
          )}
        </p>
      </section>
      {confirming && (
        <BrokerDialog
          clusterId={cluster.id}
          broker={{ url: confirming.suggestedUrl ?? "" }}
          onClose={() => setConfirming(undefined)}
        />
      )}
    </div>
  );
}

export function TopologyScreen(selection: Selection): ReactNode {
  const cluster = useCluster();
  useTitle("Topology", cluster.name);
  return (
    <Loaded query={useQuery(topologyQuery(cluster.id))} subject="the topology">
      {(topology) => <TopologyView topology={topology} {...selection} />}
    </Loaded>
  );
}
