import { Button, Group } from "@mantine/core";
import { CloudOff, Plug, PowerOff, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import type { ClientPage } from "@/api/schema.gen";
import { Blank } from "@/components/Blank";
import { listLocation } from "@/features/client-lists/listView";
import { useCluster } from "@/features/cluster/clusterContext";
import { LinkButton } from "@/features/shell/LinkButton";

interface NoClientsProps {
  page: ClientPage;
  filtered: boolean;
  onShowAll(): void;
}

export function NoClients({ page, filtered, onShowAll }: NoClientsProps): ReactNode {
  if (page.nodes.every(({ stale, rowsHeld }) => stale && rowsHeld === 0)) {
    return (
      <Blank icon={CloudOff} tone="warning" title="The clients are not known">
        No node has a recent sample. This screen keeps asking.
      </Blank>
    );
  }
  const where = page.complete ? "" : " among those sampled";
  return filtered ? (
    <Blank
      icon={SearchX}
      title={`No client matches${where}`}
      action={<Button onClick={onShowAll}>Show all</Button>}
    >
      Search matches the start of a client id, and a filter the whole value. A new client appears with the
      next sample.
    </Blank>
  ) : (
    <Blank icon={Plug} title={`No clients${where}`}>
      An application is listed here while it is connected, whatever its protocol.
    </Blank>
  );
}

export function ClientsOff(): ReactNode {
  const connections = listLocation(useCluster().id, "connections");
  return (
    <Blank
      icon={PowerOff}
      title="Client collection is turned off"
      action={
        <Group gap={8} justify="center">
          <LinkButton {...connections}>See connections</LinkButton>
          <LinkButton to="/settings">Open settings</LinkButton>
        </Group>
      }
    >
      <p>
        The setting <code>clients.enabled</code> turns on this list and the client API. Connections, sessions,
        consumers and producers are read without it.
      </p>
    </Blank>
  );
}
