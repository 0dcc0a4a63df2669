/** Events in plain words. */
import type { BrokerEvent, NodeEvents } from "@/api/schema.gen";
import type { Tone } from "@/components/Status";
import { countOf } from "@/format/numbers";

const LOOKS = new Map<string, { label: string; tone?: Tone }>([
  ["SECURITY_AUTHENTICATION_VIOLATION", { label: "Sign-in refused", tone: "critical" }],
  ["SECURITY_PERMISSION_VIOLATION", { label: "Permission denied", tone: "critical" }],
  ["CONSUMER_SLOW", { label: "Slow consumer", tone: "warning" }],
  ["CONSUMER_CREATED", { label: "Consumer opened" }],
  ["CONSUMER_CLOSED", { label: "Consumer closed" }],
  ["SESSION_CREATED", { label: "Session opened" }],
  ["SESSION_CLOSED", { label: "Session closed" }],
  ["CONNECTION_CREATED", { label: "Connection opened" }],
  ["CONNECTION_DESTROYED", { label: "Connection closed" }],
  ["BINDING_ADDED", { label: "Queue created" }],
  ["BINDING_UPDATED", { label: "Queue changed" }],
  ["BINDING_REMOVED", { label: "Queue deleted" }],
  ["ADDRESS_ADDED", { label: "Address created" }],
  ["ADDRESS_REMOVED", { label: "Address deleted" }],
  ["BRIDGE_STARTED", { label: "Bridge started" }],
  ["BRIDGE_STOPPED", { label: "Bridge stopped" }],
  ["MESSAGE_EXPIRED", { label: "Message expired" }],
  ["SUBSCRIPTION_STARTED", { label: "Began listening" }],
  ["SUBSCRIPTION_LOST", { label: "Stopped listening", tone: "warning" }],
  ["EVENTS_DROPPED", { label: "Events dropped", tone: "warning" }],
]);

/** The `type` filter that finds Brokerdeck's own marks. */
export const GAPS = "subscription,events";

export const TYPE_OPTIONS: Record<string, [value: string, label: string][]> = {
  Kinds: [
    ["security,CONSUMER_SLOW,SUBSCRIPTION_LOST,EVENTS_DROPPED", "Trouble"],
    ["security", "Refused access"],
    ["consumer", "Consumers"],
    ["session,connection", "Sessions, connections"],
    ["binding,address", "Queues, addresses"],
    ["bridge,cluster", "Bridges, cluster links"],
    [GAPS, "Missing events"],
  ],
  Types: [...LOOKS].map(([type, { label }]) => [type, label]),
};

const DIVERT_BINDING = 2;

/** A type that is not listed is the broker's name for it, in lower case. */
export function lookOf(event: BrokerEvent): { label: string; tone?: Tone } {
  const { type } = event;
  const look = LOOKS.get(type) ?? {
    label: type.charAt(0) + type.slice(1).toLowerCase().replaceAll("_", " "),
  };
  // A binding is a queue unless the broker says that it is a divert.
  const isDivert = event.properties._AMQ_Binding_Type === DIVERT_BINDING;
  return isDivert ? { label: look.label.replace("Queue", "Divert") } : look;
}

/** A node that was dismissed is still known by the broker that served it. */
export function nodeNameOf(event: BrokerEvent, nodes: NodeEvents[]): string | undefined {
  return nodes.find(({ node }) => node === event.node)?.nodeName ?? event.brokerName ?? undefined;
}

/** For one of Brokerdeck's own marks, which events are missing. */
export function gapOf({ type, properties: { count } }: BrokerEvent): string | undefined {
  if (type === "SUBSCRIPTION_STARTED") return "This node's events just before this are missing";
  if (type === "SUBSCRIPTION_LOST") return "This node's events are missing from here on";
  if (type !== "EVENTS_DROPPED") return undefined;
  return `${countOf(Number(count), "event")} missing here: too many to store`;
}
