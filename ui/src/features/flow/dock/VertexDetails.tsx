import { CloseButton } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import type { FlowEdge, FlowVertex, VertexKind } from "@/api/schema.gen";
import { ClippedName } from "@/components/ClippedName";
import { Fact, Facts } from "@/components/Facts";
import { StatusIcon, Tag } from "@/components/Status";
import { describeWorkload, podPath } from "@/features/client-lists/wording";
import { useCluster } from "@/features/cluster/clusterContext";
import { queueLocation } from "@/features/queues/QueueLink";
import { formatCount } from "@/format/numbers";
import { rateText, totalRate } from "../rates";
import { isSummary, KINDS } from "../vertices";
import classes from "./Dock.module.css";

const EXPLANATIONS: Partial<Record<VertexKind, string>> = {
  anyAddress:
    "These producers name an address with each message, as MQTT and STOMP clients do, so the broker cannot say where their messages go.",
  hop: "Its rate is inferred from the queue that it feeds. What waits is for all addresses together.",
};

interface VertexDetailsProps {
  vertex: FlowVertex;
  /** A client may produce and consume, and connect from several hosts. */
  namesakes: FlowVertex[];
  edges: FlowEdge[];
  onClose: (() => void) | undefined;
}

export function VertexDetails({ vertex, namesakes, edges, onClose }: VertexDetailsProps): ReactNode {
  const clusterId = useCluster().id;
  const { name, kind, queue, client } = vertex;
  const all = [vertex, ...namesakes];
  const gather = (read: (each: FlowVertex) => string | string[] | null | undefined): string[] => [
    ...new Set(all.flatMap((each) => read(each) ?? [])),
  ];
  const counts = all.flatMap(({ messageCount }) => messageCount ?? []);
  const ids = new Set(all.map(({ id }) => id));
  const total = (isCounted: (edge: FlowEdge) => boolean): string[] =>
    [rateText(totalRate(edges.filter(isCounted).map(({ rate }) => rate)))].filter(Boolean);
  const facts: [string, string[]][] = [
    ["Address", gather((each) => each.queue?.address)],
    ["Routing", gather((each) => each.queue?.routingType.toLowerCase())],
    ["User", gather((each) => each.client?.user)],
    ["Pod", gather(({ client }) => client?.pod && podPath(client.pod))],
    ["Workload", gather(({ client }) => client?.pod && describeWorkload(client.pod))],
    ["Host", gather((each) => each.client?.host)],
    ["Protocol", gather((each) => each.client?.protocol)],
    ["Nodes", gather(({ nodes }) => nodes)],
    [client ? "Consumes" : "In", total(({ to }) => ids.has(to))],
    [
      client ? "Sends" : "Out",
      total((edge) => ids.has(edge.from) && ["send", "deliver"].includes(edge.kind)),
    ],
    [
      client ? "In flight" : "Waiting",
      counts.length > 0 ? [formatCount(counts.reduce((a, b) => a + b))] : [],
    ],
  ];
  const known = facts.filter(([, values]) => values.length > 0);
  const notes = isSummary(vertex)
    ? ["Quieter clients, summed up. The Clients screen lists each of them."]
    : gather((each) => [...each.notes, EXPLANATIONS[each.kind] ?? []].flat());
  const arrow = <ArrowRight size={13} />;
  const params = { clusterId };
  return (
    <section className={classes.details} aria-label="Details">
      <header>
        <h2 title={name}>
          <ClippedName name={name} />
        </h2>
        {gather((each) => KINDS[each.kind].label).map((label) => (
          <Tag key={label}>{label}</Tag>
        ))}
        <span className={classes.onward}>
          {queue && <Link {...queueLocation(clusterId, queue)}>Open queue {arrow}</Link>}
          {client?.clientId && (
            <Link
              to="/clusters/$clusterId/clients"
              params={params}
              search={{ clientIdPrefix: client.clientId }}
            >
              Open client {arrow}
            </Link>
          )}
          {kind === "address" && (
            <Link to="/clusters/$clusterId/addresses" params={params} search={{ q: name }}>
              Open address {arrow}
            </Link>
          )}
          {kind === "divert" && (
            <Link to="/clusters/$clusterId/diverts" params={params} search={{ q: name }}>
              Open divert {arrow}
            </Link>
          )}
          {onClose && <CloseButton size={24} aria-label="Close details" onClick={onClose} />}
        </span>
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
      <div className={classes.body} tabIndex={0}>
        {gather(({ faults }) => faults).map((fault) => (
          <p key={fault} className={classes.fault}>
            <StatusIcon tone="warning" size={13} />
            {fault}
          </p>
        ))}
        {known.length > 0 && (
          <Facts>
            {known.map(([label, values]) => (
              <Fact key={label} label={label}>
                {values.join(", ")}
              </Fact>
            ))}
          </Facts>
        )}
        {notes.map((note) => (
          <p key={note}>{note}</p>
        ))}
      </div>
    </section>
  );
}
