import { lazy, type ReactNode, Suspense } from "react";
import { dismissNode, refreshClusters } from "@/api/clusters";
import type { Node, NodeDepth } from "@/api/schema.gen";
import { Ago } from "@/components/Ago";
import { Fact, Facts } from "@/components/Facts";
import { Figure } from "@/components/Figures";
import { Notice } from "@/components/Notice";
import { StatusOf } from "@/components/Status";
import { ChangeButton } from "@/features/changes/ChangeButton";
import { useCluster } from "@/features/cluster/clusterContext";
import { HEALTH, REPLICATION, servingLook } from "@/features/cluster/states";
import { Allowed } from "@/features/permissions/Allowed";
import { GateButton } from "@/features/restart-gate/GateButton";
import { BrokerDetails } from "./BrokerDetails";
import classes from "./NodeDetails.module.css";

const NodeFindings = lazy(async () => ({
  default: (await import("@/features/findings/NodeFindings")).NodeFindings,
}));

function DepthFacts({ depths }: { depths: NodeDepth[] }): ReactNode {
  const [only] = depths;
  if (depths.length > 1) {
    return depths.map((depth) => (
      <Fact key={depth.brokerId ?? depth.brokerName} label={`Messages on ${depth.brokerName}`}>
        <Figure value={depth.messageCount} stale={depth.stale} />
      </Fact>
    ));
  }
  return (
    <>
      <Fact label="Messages">
        <Figure value={only?.messageCount} stale={only?.stale} />
      </Fact>
      <Fact label="Queues">
        <Figure value={only?.queueCount} stale={only?.stale} />
      </Fact>
      <Fact label="Consumers">
        <Figure value={only?.consumerCount} stale={only?.stale} />
      </Fact>
    </>
  );
}

export function NodeDetails({ node }: { node: Node }): ReactNode {
  const cluster = useCluster();
  const look = servingLook(node);
  const replication = REPLICATION[node.replication];
  return (
    <article aria-label={`Node ${node.name}`}>
      <div className={classes.part}>
        <div className={classes.title}>
          <h2>{node.name}</h2>
          <StatusOf look={look} />
          {node.dismissable && (
            <Allowed to="clusters.manage">
              <ChangeButton
                verb="Dismiss"
                subject={node.name}
                change={dismissNode(cluster.id, node.id)}
                onDone={refreshClusters}
              />
            </Allowed>
          )}
        </div>
        {cluster.problems
          .filter((problem) => problem.nodeId === node.id)
          .map((problem) => (
            <Notice key={problem.summary} tone={HEALTH[problem.severity].tone} title={problem.summary}>
              {problem.kind === "splitBrain" &&
                "Each takes messages that the other does not have. Compare their depths before you stop one."}
            </Notice>
          ))}
        <Suspense>
          <NodeFindings nodeId={node.id} />
        </Suspense>
        <Facts>
          <DepthFacts depths={node.depths} />
          <Fact label="Replication">
            <StatusOf look={replication} />
          </Fact>
          {node.state !== "live" && (
            <Fact label="Last seen">{node.lastSeenAt ? <Ago time={node.lastSeenAt} /> : "never"}</Fact>
          )}
          <Fact label="Node id">
            <code>{node.id}</code>
          </Fact>
        </Facts>
        <GateButton deed="remove" id={node.id} name={node.name} />
      </div>
      {node.brokers.map((broker) => (
        <BrokerDetails key={broker.id} broker={broker} />
      ))}
    </article>
  );
}
