/** What each kind of box and wire in the graph looks like. */

import { Button } from "@mantine/core";
import {
  BaseEdge,
  EdgeLabelRenderer,
  type EdgeProps,
  getSmoothStepPath,
  Handle,
  type NodeProps,
  Position,
} from "@xyflow/react";
import { createContext, type ReactNode, use } from "react";
import type { UnregisteredBroker } from "@/api/schema.gen";
import { Ago } from "@/components/Ago";
import { StatusOf } from "@/components/Status";
import { useCluster } from "@/features/cluster/clusterContext";
import { BROKER_STATES, liveNodeCount, REPLICATION, ROLES, servingLook } from "@/features/cluster/states";
import { Editable } from "@/features/permissions/Editable";
import { countOf } from "@/format/numbers";
import classes from "./Graph.module.css";
import type { BrokerBox, NodeBox, UnregisteredBox, Wire } from "./layout";

export interface GraphControls {
  selectedId: string | undefined;
  onSelect(nodeId: string): void;
  onConfirm(member: UnregisteredBroker): void;
}

export const GraphContext = createContext<GraphControls>({
  selectedId: undefined,
  onSelect() {},
  onConfirm() {},
});

const ENDS = (
  <>
    <Handle type="target" position={Position.Left} isConnectable={false} />
    <Handle type="source" position={Position.Right} isConnectable={false} />
  </>
);

function ClusterCard(): ReactNode {
  const cluster = useCluster();
  return (
    <div className={classes.card} data-centred>
      <strong>{cluster.name}</strong>
      <p>Nodes live: {liveNodeCount(cluster)}</p>
      {ENDS}
    </div>
  );
}

function NodeFrame({ data: { node } }: NodeProps<NodeBox>): ReactNode {
  const { selectedId, onSelect } = use(GraphContext);
  const look = servingLook(node);
  const [depth] = node.depths;
  return (
    <>
      <button
        type="button"
        className={classes.frame}
        data-tone={look.tone}
        aria-pressed={node.id === selectedId}
        onClick={() => onSelect(node.id)}
      >
        <span className={classes.frameTitle}>
          <strong>{node.name}</strong> <StatusOf look={look} />{" "}
          <span className={classes.aside}>
            {node.state !== "live" && node.lastSeenAt ? (
              <>
                last seen <Ago time={node.lastSeenAt} />
              </>
            ) : (
              node.brokers.length === 1 &&
              node.replication !== "inSync" &&
              REPLICATION[node.replication].label
            )}
          </span>
        </span>
        {node.brokers.length === 0 && (
          <span className={classes.vacant}>
            No broker serves this node any more.
            {depth && ` It held ${countOf(depth.messageCount, "message")}.`}
          </span>
        )}
      </button>
      {ENDS}
    </>
  );
}

function BrokerCard({ data: { node, broker } }: NodeProps<BrokerBox>): ReactNode {
  const state = BROKER_STATES[broker.state];
  const depth = node.depths.find(({ brokerId }) => brokerId === broker.id);
  return (
    <div className={classes.card}>
      <div className={classes.cardTitle}>
        <strong>{broker.name}</strong>
        <StatusOf look={state} />
      </div>
      <p>
        {broker.absentSince ? "No longer listed" : ROLES[broker.role]} · {new URL(broker.url).host}
      </p>
      <p className={classes.holding}>
        {depth && (
          <data value={depth.messageCount} data-stale={depth.stale || undefined}>
            {countOf(depth.messageCount, "message")}
            {depth.stale && ", stale"}
          </data>
        )}
        {!depth && broker.state === "standby" && "Waiting to take over"}
      </p>
      {ENDS}
    </div>
  );
}

function UnregisteredCard({ data: { member } }: NodeProps<UnregisteredBox>): ReactNode {
  const { onConfirm } = use(GraphContext);
  return (
    <div className={classes.card} data-ghost>
      <strong>{member.messagingAddress}</strong>
      <p>{member.live ? "Live" : "Backup"}, not registered</p>
      <Editable>
        <Button
          size="compact-xs"
          h={24}
          mt="auto"
          aria-label={`Confirm ${member.messagingAddress}`}
          onClick={() => onConfirm(member)}
        >
          Confirm
        </Button>
      </Editable>
      {ENDS}
    </div>
  );
}

function WireLine({ data, ...ends }: EdgeProps<Wire>): ReactNode {
  const [path, x, y] = getSmoothStepPath({ ...ends, borderRadius: 12 });
  return (
    <>
      <BaseEdge path={path} interactionWidth={0} className={data?.broken ? classes.broken : undefined} />
      {data?.look && (
        <EdgeLabelRenderer>
          <span className={classes.wireLabel} style={{ left: x, top: y }}>
            <StatusOf look={data.look} />
          </span>
        </EdgeLabelRenderer>
      )}
    </>
  );
}

export const BOX_TYPES = {
  cluster: ClusterCard,
  node: NodeFrame,
  broker: BrokerCard,
  unregistered: UnregisteredCard,
};
export const WIRE_TYPES = { wire: WireLine };
