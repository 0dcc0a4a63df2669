import { Button } from "@mantine/core";
import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { NodeRow } from "@/api/liveLists";
import { deleteNamed } from "@/api/routing";
import { BrokerChangeDialog } from "@/features/changes/BrokerChangeDialog";
import { useCluster } from "@/features/cluster/clusterContext";
import { LiveList } from "@/features/live-list/LiveList";
import { useListControls } from "@/features/live-list/listView";
import { Allowed } from "@/features/permissions/Allowed";
import { Details } from "./Details";
import type { RoutingKind } from "./routingKind";

/** Addresses or diverts: a live list whose items can be created and deleted. */
export function RoutingScreen<Row extends NodeRow>({ kind }: { kind: RoutingKind<Row> }): ReactNode {
  const { view, onChange } = useListControls();
  const clusterId = useCluster().id;
  const [deleting, setDeleting] = useState<{ name: string; node?: string }>();
  return (
    <>
      <LiveList
        kind={kind}
        view={deleting ? { ...view, open: undefined } : view}
        onChange={onChange}
        actions={
          <Allowed to="queues.manage">
            <Button
              variant="filled"
              leftSection={<Plus size={14} />}
              onClick={() => onChange({ create: true })}
            >
              New {kind.noun}
            </Button>
          </Allowed>
        }
        details={(group, reads) => (
          <Details
            kind={kind}
            group={group}
            reads={reads}
            onDelete={(node) => setDeleting({ name: group.id, node })}
          />
        )}
      />
      {view.create && (
        <Allowed to="queues.manage">
          <kind.Creator onClose={(created) => onChange({ create: undefined, q: created ?? view.q })} />
        </Allowed>
      )}
      {deleting && (
        <BrokerChangeDialog
          title={`Delete ${kind.noun} ${deleting.name}`}
          subject={deleting.name}
          confirmLabel="Delete"
          destructive
          change={deleteNamed(clusterId, kind.plural, deleting)}
          onChanged={() => onChange({ open: undefined })}
          onClose={() => setDeleting(undefined)}
        />
      )}
    </>
  );
}
