import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { liveQueueQuery } from "@/api/queues";
import type { LiveQueueNode, QueueKey, QueueProperties } from "@/api/schema.gen";
import { Answered } from "@/components/Answered";
import { FaultNotice } from "@/components/Failure";
import { Absent, Figure } from "@/components/Figures";
import { Loaded } from "@/components/Loaded";
import { Notice } from "@/components/Notice";
import { Section } from "@/components/Page";
import { SimpleTable } from "@/components/SimpleTable";
import { useCluster } from "@/features/cluster/clusterContext";
import { formatBytes } from "@/format/numbers";
import { formatDuration } from "@/format/time";
import classes from "./LiveProperties.module.css";

type Property = [label: string, show: (queue: QueueProperties) => ReactNode];

const optional = (value: string | number | null | undefined, meaning = "Not set"): ReactNode =>
  value ?? <Absent meaning={meaning} />;
const flag = (value: boolean | null | undefined): ReactNode =>
  value == null ? <Figure value={null} /> : value ? "Yes" : "No";

const ACTIVITY: Property[] = [
  ["Messages", (queue) => <Figure value={queue.messageCount} />],
  [
    "Oldest message",
    ({ oldestMessageAgeMs: age }) =>
      age == null ? (
        <Absent meaning="None is waiting in memory" />
      ) : (
        <Figure value={age} format={formatDuration} />
      ),
  ],
  ["Size", (queue) => <Figure value={queue.sizeBytes} format={formatBytes} />],
  ["Added since start", (queue) => <Figure value={queue.messagesAdded} />],
  ["Acknowledged", (queue) => <Figure value={queue.messagesAcknowledged} />],
  ["Expired", (queue) => <Figure value={queue.messagesExpired} />],
  ["Dead-lettered or removed", (queue) => <Figure value={queue.messagesKilled} />],
];

const CONFIGURATION: Property[] = [
  ["Dead-letter address", (queue) => optional(queue.deadLetterAddress)],
  ["Expiry address", (queue) => optional(queue.expiryAddress)],
  ["Filter", (queue) => optional(queue.filter)],
  ["Consumer limit", (queue) => optional(queue.maxConsumers, "No limit")],
  ["Ring size", (queue) => optional(queue.ringSize, "No limit")],
  ["Last-value key", (queue) => optional(queue.lastValueKey)],
  ["Enabled", (queue) => flag(queue.enabled)],
  ["Exclusive", (queue) => flag(queue.exclusive)],
  ["Purge on no consumers", (queue) => flag(queue.purgeOnNoConsumers)],
  ["Declared in broker.xml", (queue) => flag(queue.configurationManaged)],
];

const sourceKey = (node: LiveQueueNode): string => `${node.node} ${node.brokerName}`;

/** A node with a split brain answers twice. */
const countNodes = (answers: LiveQueueNode[]): number => new Set(answers.map(({ node }) => node)).size;

function PropertyTable(props: { label: string; properties: Property[]; nodes: LiveQueueNode[] }): ReactNode {
  const { label, properties, nodes } = props;
  return (
    <SimpleTable
      label={label}
      headings={[{ label }, ...nodes.map((node) => ({ label: node.brokerName ?? node.nodeName }))]}
    >
      {properties.map(([name, show]) => (
        <tr key={name}>
          <th scope="row" data-quiet>
            {name}
          </th>
          {nodes.map((node) => (
            <td key={sourceKey(node)}>{node.queue && show(node.queue)}</td>
          ))}
        </tr>
      ))}
    </SimpleTable>
  );
}

function Answers({ nodes }: { nodes: LiveQueueNode[] }): ReactNode {
  const holders = nodes.filter((node) => node.queue);
  return (
    <>
      {nodes.map(
        ({ fault, ...node }) =>
          fault && <FaultNotice key={sourceKey(node)} place={node.nodeName} fault={fault} />,
      )}
      {holders.length > 0 ? (
        <div className={classes.tables}>
          <PropertyTable label="Activity" properties={ACTIVITY} nodes={holders} />
          <PropertyTable label="Configuration" properties={CONFIGURATION} nodes={holders} />
        </div>
      ) : (
        nodes.some((node) => !node.fault) && (
          <Notice tone="info" title="No node that answered has this queue now." />
        )
      )}
    </>
  );
}

/** What listings leave out, with the nodes side by side so that a difference stands out. */
export function LiveProperties({ queue }: { queue: QueueKey }): ReactNode {
  const live = useQuery(liveQueueQuery(useCluster().id, queue));
  return (
    <Section
      title="On the brokers now"
      action={
        live.data && (
          <span className={classes.readAt}>
            <Answered
              count={countNodes(live.data.nodes.filter((node) => !node.fault))}
              of={countNodes(live.data.nodes)}
              noun="node"
              time={live.data.readAt}
            />
          </span>
        )
      }
    >
      <Loaded query={live} subject="the queue from its brokers">
        {({ nodes }) => <Answers nodes={nodes} />}
      </Loaded>
    </Section>
  );
}
