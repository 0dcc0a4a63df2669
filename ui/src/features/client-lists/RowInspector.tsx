import { Plug, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import type { ClientFacts } from "@/api/schema.gen";
import { Blank } from "@/components/Blank";
import { Fact, Facts } from "@/components/Facts";
import { Notice } from "@/components/Notice";
import { useCluster } from "@/features/cluster/clusterContext";
import { LinkButton } from "@/features/shell/LinkButton";
import { UNKNOWN } from "@/format/numbers";
import { formatInstant } from "@/format/time";
import { ConnectionFacts } from "./ConnectionFacts";
import type { ClientListKind } from "./clientListKind";
import { Inspector } from "./Inspector";
import { useClosing } from "./useClosing";
import { clientName } from "./wording";

interface RowInspectorProps<Row extends ClientFacts> {
  kind: ClientListKind<Row>;
  /** Missing if it is not among the rows that are loaded. */
  row: Row | undefined;
  onClose(): void;
}

/** All that is known of one row, and the ways from it to the other lists. */
export function RowInspector<Row extends ClientFacts>({
  kind,
  row,
  onClose,
}: RowInspectorProps<Row>): ReactNode {
  const clusterId = useCluster().id;
  const closing = useClosing(onClose);
  const label = kind.title.slice(0, -1);
  const connectionId = row && kind.connectionOf(row);
  const flaw = row && kind.flaw?.(row);
  const actions = row && (connectionId || kind.closes) && (
    <>
      {connectionId && (
        <LinkButton
          icon={Plug}
          to="/clusters/$clusterId/clients"
          params={{ clusterId }}
          search={{ open: connectionId, on: row.node }}
        >
          Describe client
        </LinkButton>
      )}
      {kind.closes &&
        closing.button({ noun: kind.closes, name: clientName(row), node: row.node, id: row.id })}
    </>
  );
  return (
    <Inspector
      label={label}
      title={row ? clientName(row) : label}
      note={row && `${kind.noun} on ${row.nodeName}`}
      actions={actions}
      onClose={onClose}
    >
      {flaw && <Notice tone="warning" title={flaw.text} />}
      {row ? (
        <Facts>
          {kind.facts(row)}
          {connectionId && <ConnectionFacts connectionId={connectionId} node={row.node} />}
          {row.id !== connectionId && <Fact label={`${label} id`}>{row.id}</Fact>}
          <Fact label="Client id">{row.clientId ?? "None"}</Fact>
          <Fact label="User">{row.user ?? "None"}</Fact>
          <Fact label="Created">{row.createdAt ? formatInstant(row.createdAt) : UNKNOWN}</Fact>
        </Facts>
      ) : (
        <Blank icon={SearchX} title={`This ${kind.noun} is not listed`}>
          It may have closed, or not be among the {kind.plural} loaded so far.
        </Blank>
      )}
      {closing.dialog}
    </Inspector>
  );
}
