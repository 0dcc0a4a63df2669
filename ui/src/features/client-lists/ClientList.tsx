import { type ReactNode, useMemo, useRef } from "react";
import type { ClientFacts } from "@/api/schema.gen";
import type { ColumnTableHandle } from "@/components/grid/ColumnTable";
import { useCluster } from "@/features/cluster/clusterContext";
import { useSignalledReads } from "@/features/live/useSignalledReads";
import { ListBody } from "@/features/live-list/ListBody";
import { ListToolbar } from "@/features/live-list/ListToolbar";
import { useLiveRead } from "@/features/live-list/useLiveRead";
import { useTitle } from "@/features/shell/useTitle";
import { useView } from "@/routes/useView";
import classes from "./ClientLists.module.css";
import { clientColumns } from "./clientColumns";
import { type ClientListKind, criteriaOf, DEFAULT_SORT, EXACT_FILTERS } from "./clientListKind";
import { FilterButton, FilterChips, NodeFilter } from "./Filters";
import { Split } from "./Inspector";
import { readClientListView } from "./listView";
import { RowInspector } from "./RowInspector";
import { rowKey, uniqueRows } from "./rows";

const keyOf = ({ node, id }: ClientFacts): string => rowKey(node, id);

/** Connections, sessions, consumers or producers: a live list with a row for each, on whichever node it is. */
export function ClientList<Row extends ClientFacts>({ kind }: { kind: ClientListKind<Row> }): ReactNode {
  const cluster = useCluster();
  useTitle(kind.title, cluster.name);
  const { view, onChange } = useView(readClientListView);
  const table = useRef<ColumnTableHandle>(null);
  const read = useLiveRead(kind, criteriaOf(kind, view));
  useSignalledReads(cluster.id, kind.plural, kind.topics);
  const rows = useMemo(() => uniqueRows(read.pages ?? [], keyOf), [read.pages]);
  const open = rows.find(({ id, node }) => id === view.open && node === view.on);
  const isInspecting = Boolean(view.open && read.reading);
  const filters = {
    filters: kind.filters.map((key) => ({ key, label: EXACT_FILTERS[key] })),
    values: view,
    onChange,
  };

  async function closeRow(): Promise<void> {
    await onChange({ open: undefined, on: undefined });
    if (open) table.current?.focusRow(keyOf(open));
  }

  const toolbar = (
    <ListToolbar
      read={read}
      table={table}
      onSearch={(q) => onChange({ q })}
      filters={
        <div className={classes.narrowing}>
          <NodeFilter value={view.node} onChange={(node) => onChange({ node })} />
          <FilterButton {...filters} />
        </div>
      }
    >
      <FilterChips {...filters} />
    </ListToolbar>
  );
  return (
    <Split
      toolbar={toolbar}
      inspector={
        isInspecting && (
          <RowInspector key={`${view.on} ${view.open}`} kind={kind} row={open} onClose={closeRow} />
        )
      }
    >
      <ListBody
        read={read}
        table={table}
        items={rows}
        idOf={keyOf}
        {...clientColumns(kind, {
          sort: read.criteria.sort,
          onSort: (sort) => onChange({ sort: sort === DEFAULT_SORT ? undefined : sort }),
          open,
          narrowed: isInspecting,
        })}
        total={read.reading?.total}
        onShowAll={() => onChange(readClientListView({ sort: view.sort }))}
      />
    </Split>
  );
}
