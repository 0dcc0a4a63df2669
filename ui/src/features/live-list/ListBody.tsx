import type { ReactNode, Ref } from "react";
import type { NodeRow } from "@/api/liveLists";
import { type Column, ColumnTable, type ColumnTableHandle } from "@/components/grid/ColumnTable";
import frame from "@/components/grid/GridScreen.module.css";
import { nextPageLoader } from "@/components/grid/nextPageLoader";
import { Loaded } from "@/components/Loaded";
import { useCluster } from "@/features/cluster/clusterContext";
import { formatCount } from "@/format/numbers";
import classes from "./LiveList.module.css";
import { countAnswered, ReadGaps, ReadLine } from "./NodeReads";
import { NoRows } from "./NoRows";
import type { LiveRead } from "./useLiveRead";

interface ListBodyProps<Row extends NodeRow, Item> {
  read: LiveRead<Row>;
  table: Ref<ColumnTableHandle>;
  /** The rows as they are shown, which may be several as one. */
  items: Item[];
  idOf(item: Item): string;
  columns: Column<Item>[];
  phoneColumns: Column<Item>[];
  /** How many items there are, loaded or not, if that is known. */
  total: number | undefined;
  onShowAll(): void;
}

/** A live list under its toolbar: the rows, the nodes that are missing from them, and the count. */
export function ListBody<Row extends NodeRow, Item>(props: ListBodyProps<Row, Item>): ReactNode {
  const { read, table, total, onShowAll, ...rows } = props;
  const { kind, criteria, query, reading } = read;
  const { q, sort: _, ...filters } = criteria;
  const clusterId = useCluster().id;
  const count = total ?? rows.items.length;
  return (
    <Loaded
      query={{ data: reading, error: query.error, refetch: query.refetch }}
      subject={`the ${kind.plural}`}
    >
      {(page) => (
        <>
          <div className={frame.rows} aria-busy={query.isPlaceholderData}>
            {rows.items.length === 0 ? (
              <NoRows
                kind={kind}
                page={page}
                searched={Boolean(q)}
                filtered={Object.values(filters).some(Boolean)}
                onClearSearch={onShowAll}
              />
            ) : (
              <ColumnTable
                ref={table}
                label={kind.title}
                listing={JSON.stringify([clusterId, kind.plural, criteria])}
                {...rows}
                complete={!query.hasNextPage}
                onNearEnd={nextPageLoader(query)}
              />
            )}
          </div>
          {!page.complete && (
            // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
            <div className={frame.cause} tabIndex={0}>
              <ReadGaps nodes={page.nodes} plural={kind.plural} />
            </div>
          )}
          <div className={frame.footer}>
            <ReadLine {...page} />
            {countAnswered(page.nodes) > 0 && (
              <data className={classes.total} value={count}>
                {formatCount(count)} {count === 1 ? kind.noun : kind.plural}
                {total === undefined && " so far"}
              </data>
            )}
          </div>
        </>
      )}
    </Loaded>
  );
}
