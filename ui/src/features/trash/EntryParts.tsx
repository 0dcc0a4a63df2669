/** What the list and an entry's page both show of an entry. */

import { Button, Group } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { CornerUpRight, Trash2, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import type { TrashEntry, TrashState } from "@/api/schema.gen";
import { Ago, Remaining } from "@/components/Ago";
import { FaultNotice } from "@/components/Failure";
import { Figure } from "@/components/Figures";
import { MoreMenu } from "@/components/MoreMenu";
import { Status } from "@/components/Status";
import { useCluster } from "@/features/cluster/clusterContext";
import { useMay } from "@/features/permissions/usePermissions";
import { runLocation } from "@/features/runs/runView";
import { describeQueues } from "@/features/runs/wording";
import { countOf } from "@/format/numbers";
import { readableFilter } from "./holdingQueues";
import type { TrashRequest } from "./TrashDialog";

const BUSY: Record<Exclude<TrashState, "parked">, string> = {
  parking: "Parking",
  restoring: "Restoring",
  emptying: "Emptying",
};

interface EntryProps {
  entry: TrashEntry;
}

export function EntryState({ entry: { state, runId } }: EntryProps): ReactNode {
  const clusterId = useCluster().id;
  if (state === "parked") return <Status tone="idle">Parked</Status>;
  const status = <Status tone="info">{BUSY[state]}</Status>;
  return runId ? <Link {...runLocation(clusterId, runId)}>{status}</Link> : status;
}

export function EntryFacts({ entry }: EntryProps): ReactNode {
  const filter = readableFilter(entry.filter);
  const stale = entry.holders.some(({ fault }) => fault);
  return (
    <>
      <Figure value={entry.messageCount} stale={stale} format={(count) => countOf(count, "message")} />
      {filter && (
        <>
          {" "}
          matching <code>{filter}</code>
        </>
      )}{" "}
      · parked by {entry.createdBy} <Ago time={entry.createdAt} />
      {entry.state !== "emptying" && (
        <>
          {" · "}
          <Remaining until={entry.expiresAt} />
        </>
      )}
    </>
  );
}

export function EntryFaults({ entry }: EntryProps): ReactNode {
  return entry.holders.map(
    ({ node, nodeName, fault }) => fault && <FaultNotice key={node} place={nodeName} fault={fault} />,
  );
}

export function EntryActions({
  entry,
  onRequest,
}: EntryProps & { onRequest(request: TrashRequest): void }): ReactNode {
  const name = describeQueues(entry.queues);
  const request = (action: TrashRequest["action"]) => () => onRequest({ entry, action });
  if (!useMay()("messages.change") || entry.state !== "parked") return null;
  return (
    <Group gap={8} wrap="nowrap">
      <Button
        leftSection={<Undo2 size={14} />}
        aria-label={`Restore all of ${name}`}
        onClick={request("restore")}
      >
        Restore all
      </Button>
      <MoreMenu
        subject={name}
        actions={[
          { label: "Restore to another queue", icon: CornerUpRight, run: request("restoreElsewhere") },
          { label: "Empty", icon: Trash2, destructive: true, run: request("empty") },
        ]}
      />
    </Group>
  );
}
