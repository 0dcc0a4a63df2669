import type { ComponentType } from "react";
import type { NodeRow } from "@/api/liveLists";
import type { RoutingList } from "@/api/routing";
import type { RowGroup } from "@/features/live-list/groups";
import type { ListKind } from "@/features/live-list/listKind";

export interface RoutingKind<Row extends NodeRow> extends ListKind<Row> {
  plural: RoutingList;
  /** What it is on one node. */
  describe(row: Row): string;
  /** Why it cannot be deleted from its node, if it cannot. */
  obstacle(row: Row): string | undefined;
  /** Finds the queues that it feeds. */
  queueSearch(group: RowGroup<Row>): string;
  /** Its `onClose` is given the name, if there may now be such a one. */
  Creator: ComponentType<{ onClose(created?: string): void }>;
}
