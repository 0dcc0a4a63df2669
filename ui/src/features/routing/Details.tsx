import { Button, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import type { NodeRow } from "@/api/liveLists";
import type { NodeRead } from "@/api/schema.gen";
import { DialogActions } from "@/components/DialogActions";
import { Notice } from "@/components/Notice";
import { Panel, PanelRow } from "@/components/Page";
import { useCluster } from "@/features/cluster/clusterContext";
import { nodesWithout, type RowGroup } from "@/features/live-list/groups";
import { useMay } from "@/features/permissions/usePermissions";
import { LinkButton } from "@/features/shell/LinkButton";
import type { RoutingKind } from "./routingKind";

interface DetailsProps<Row extends NodeRow> {
  kind: RoutingKind<Row>;
  group: RowGroup<Row>;
  reads: NodeRead[];
  onDelete(node?: string): void;
}

/** One address or divert, node by node. */
export function Details<Row extends NodeRow>({ kind, group, reads, onDelete }: DetailsProps<Row>): ReactNode {
  const clusterId = useCluster().id;
  const mayDelete = useMay()("queues.manage");
  const { rows } = group;
  const obstacle = rows.map(kind.obstacle).find(Boolean);
  const lacking = nodesWithout(rows, reads);
  const unread = reads.filter(({ fault }) => fault).map(({ nodeName }) => nodeName);
  const queues = {
    to: "/clusters/$clusterId/queues",
    params: { clusterId },
    search: { q: kind.queueSearch(group) },
  } as const;
  return (
    <Stack gap={12}>
      <Panel>
        {rows.map((row) => (
          <PanelRow key={row.node} title={row.nodeName} description={kind.describe(row)}>
            {mayDelete && rows.length > 1 && !kind.obstacle(row) && (
              <Button aria-label={`Delete from ${row.nodeName}`} onClick={() => onDelete(row.node)}>
                Delete
              </Button>
            )}
          </PanelRow>
        ))}
        {lacking.length > 0 && <PanelRow title={lacking.join(", ")} description={`No such ${kind.noun}`} />}
        {unread.length > 0 && (
          <PanelRow title={unread.join(", ")} description="Unknown: it could not be read" />
        )}
      </Panel>
      {mayDelete && obstacle && <Notice tone="info" title={obstacle} />}
      <DialogActions>
        <LinkButton {...queues}>Find its queues</LinkButton>
        {mayDelete && (
          <Button
            c={obstacle ? undefined : "var(--critical)"}
            disabled={Boolean(obstacle)}
            onClick={() => onDelete()}
          >
            {rows.length > 1 ? "Delete from all nodes" : "Delete"}
          </Button>
        )}
      </DialogActions>
    </Stack>
  );
}
