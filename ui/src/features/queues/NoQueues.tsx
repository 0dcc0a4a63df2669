import { Button } from "@mantine/core";
import { CloudOff, Hourglass, Inbox, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import type { Coverage } from "@/api/schema.gen";
import { Blank } from "@/components/Blank";
import { LinkButton } from "@/features/shell/LinkButton";

interface NoQueuesProps {
  clusterId: string;
  coverage: Coverage;
  filtered: boolean;
  onClearFilters(): void;
}

/** An empty grid has four causes, and only one of them is that there are no queues. */
export function NoQueues({ clusterId, coverage, filtered, onClearFilters }: NoQueuesProps): ReactNode {
  const caveat = !coverage.complete && <p>Not every node has answered, so some queues may be missing.</p>;
  if (coverage.nodes.every((node) => !node.readAt)) {
    const fault = coverage.nodes.find((node) => node.fault)?.fault;
    const action = (
      <LinkButton to="/clusters/$clusterId/topology" params={{ clusterId }}>
        Open the topology
      </LinkButton>
    );
    return fault ? (
      <Blank icon={CloudOff} tone="critical" title="The queues cannot be read" action={action}>
        {fault.detail}
      </Blank>
    ) : (
      <Blank icon={Hourglass} title="Waiting for the first read" action={action}>
        Queues appear here as soon as a live node has answered.
      </Blank>
    );
  }
  return filtered ? (
    <Blank
      icon={SearchX}
      title="No queue matches"
      action={<Button onClick={onClearFilters}>Clear filters</Button>}
    >
      <p>Search looks for the exact text in names and addresses, in any case. It has no wildcards.</p>
      {caveat}
    </Blank>
  ) : (
    <Blank icon={Inbox} title="No queues">
      <p>The nodes that answered have no queues.</p>
      {caveat}
    </Blank>
  );
}
