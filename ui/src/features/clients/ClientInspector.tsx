import { useQuery } from "@tanstack/react-query";
import { SearchX, Workflow } from "lucide-react";
import type { ReactNode } from "react";
import { hasStatus } from "@/api/client";
import { clientQuery } from "@/api/clients";
import { Blank } from "@/components/Blank";
import { isWithdrawn, Loaded } from "@/components/Loaded";
import { Inspector } from "@/features/client-lists/Inspector";
import { useClosing } from "@/features/client-lists/useClosing";
import { clientName } from "@/features/client-lists/wording";
import { useCluster } from "@/features/cluster/clusterContext";
import { NeedsPermission } from "@/features/permissions/NeedsPermission";
import { useMay } from "@/features/permissions/usePermissions";
import { LinkButton } from "@/features/shell/LinkButton";
import { Marks } from "./columns";
import { Description } from "./Description";

interface ClientInspectorProps {
  connectionId: string;
  node: string | undefined;
  onClose(): void;
}

/** The open client. It is read by itself, so a link to it works whatever the list has loaded. */
export function ClientInspector({ connectionId, node, onClose }: ClientInspectorProps): ReactNode {
  const clusterId = useCluster().id;
  const mayRead = useMay()("clients.get");
  const query = useQuery({ ...clientQuery(clusterId, { connectionId, node }), enabled: mayRead });
  const closing = useClosing(onClose);
  const client = !mayRead || isWithdrawn(query.error) ? undefined : query.data?.connections[0];
  const name = client ? clientName(client) : `Connection ${connectionId}`;
  const note = client && (
    <>
      on {client.nodeName} <Marks client={client} />
    </>
  );
  const actions = client && (
    <>
      {client.roles.length > 0 && (
        <LinkButton
          icon={Workflow}
          to="/clusters/$clusterId/flow"
          params={{ clusterId }}
          search={{ client: name }}
        >
          Show in flow
        </LinkButton>
      )}
      {closing.button({ noun: "connection", name, node: client.node, id: connectionId })}
    </>
  );
  const absent = (
    <Blank icon={SearchX} title="This client is not in the latest sample">
      It may have disconnected. One that has only just connected appears with the next sample.
    </Blank>
  );
  return (
    <Inspector label="Client" title={name} note={note} actions={actions} onClose={onClose}>
      {!mayRead ? (
        <NeedsPermission permission="clients.get" to="see a client's details" />
      ) : hasStatus(query.error, 404) ? (
        absent
      ) : (
        <Loaded query={query} subject="this client">
          {() => (client ? <Description client={client} /> : absent)}
        </Loaded>
      )}
      {closing.dialog}
    </Inspector>
  );
}
