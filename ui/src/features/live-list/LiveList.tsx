import { type ReactNode, useMemo, useRef } from "react";
import type { NodeRow } from "@/api/liveLists";
import type { NodeRead } from "@/api/schema.gen";
import { Dialog } from "@/components/Dialog";
import type { ColumnTableHandle } from "@/components/grid/ColumnTable";
import { useCluster } from "@/features/cluster/clusterContext";
import { useTitle } from "@/features/shell/useTitle";
import { groupRows, type RowGroup } from "./groups";
import { ListBody } from "./ListBody";
import { ListToolbar } from "./ListToolbar";
import { listColumns } from "./listColumns";
import type { ListKind } from "./listKind";
import type { ListControls } from "./listView";
import { useLiveRead } from "./useLiveRead";

interface LiveListProps<Row extends NodeRow> extends ListControls {
  kind: ListKind<Row>;
  /** Buttons for the end of the toolbar. */
  actions?: ReactNode;
  /** What an open row shows. */
  details(group: RowGroup<Row>, reads: NodeRead[]): ReactNode;
}

const groupId = ({ id }: { id: string }): string => id;

/** The screen of a live list that has one row for each name, whichever nodes have it. */
export function LiveList<Row extends NodeRow>(props: LiveListProps<Row>): ReactNode {
  const { kind, view, onChange, actions, details } = props;
  useTitle(kind.title, useCluster().name);
  const table = useRef<ColumnTableHandle>(null);
  const read = useLiveRead(kind, { q: view.q });
  const { pages, reading } = read;
  const groups = useMemo(() => groupRows(pages ?? [], kind.idOf), [pages, kind]);
  const open = groups.find(({ id }) => id === view.open);

  return (
    <>
      <ListToolbar read={read} table={table} onSearch={(q) => onChange({ q })} actions={actions} />
      <ListBody
        read={read}
        table={table}
        items={groups}
        idOf={groupId}
        {...listColumns(kind, reading?.nodes ?? [])}
        total={read.query.hasNextPage ? undefined : groups.length}
        onShowAll={() => onChange({ q: undefined })}
      />
      {view.open && reading && (
        <Dialog title={view.open} onClose={() => onChange({ open: undefined })}>
          {open ? (
            details(open, reading.nodes)
          ) : (
            <p>It is not among the {kind.plural} loaded so far. It may have been deleted.</p>
          )}
        </Dialog>
      )}
    </>
  );
}
