import { Button } from "@mantine/core";
import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { livePagesQuery, type NodeRow } from "@/api/liveLists";
import type { NodeRead } from "@/api/schema.gen";
import { Dialog } from "@/components/Dialog";
import { ColumnTable, type ColumnTableHandle } from "@/components/grid/ColumnTable";
import frame from "@/components/grid/GridScreen.module.css";
import { nextPageLoader } from "@/components/grid/nextPageLoader";
import { SearchField } from "@/components/grid/SearchField";
import { Loaded } from "@/components/Loaded";
import { useCluster } from "@/features/cluster/clusterContext";
import { useTitle } from "@/features/shell/useTitle";
import { formatCount } from "@/format/numbers";
import { groupRows, type RowGroup } from "./groups";
import { ListExport } from "./ListExport";
import classes from "./LiveList.module.css";
import { listColumns } from "./listColumns";
import type { ListKind } from "./listKind";
import type { ListControls } from "./listView";
import { countAnswered, ReadGaps, ReadLine } from "./NodeReads";
import { NoRows } from "./NoRows";
import { ReadAgainButton } from "./ReadAgainButton";

interface LiveListProps<Row extends NodeRow> extends ListControls {
  kind: ListKind<Row>;
  /** Buttons for the end of the toolbar. */
  actions?: ReactNode;
  /** What an open row shows. */
  details(group: RowGroup<Row>, reads: NodeRead[]): ReactNode;
}

const groupId = ({ id }: { id: string }): string => id;

/** The screen of any list that is read from the brokers: search, rows, the nodes that answered, and export. */
export function LiveList<Row extends NodeRow>(props: LiveListProps<Row>): ReactNode {
  const { kind, view, onChange, actions, details } = props;
  const cluster = useCluster();
  useTitle(kind.title, cluster.name);
  const table = useRef<ColumnTableHandle>(null);
  const [exporting, setExporting] = useState(false);
  const query = useInfiniteQuery({
    ...livePagesQuery(cluster.id, kind.plural, kind.read, view.q),
    placeholderData: keepPreviousData,
  });
  const pages = query.data?.pages;
  const groups = useMemo(() => groupRows(pages ?? [], kind.idOf), [pages, kind]);
  // A node may fail between two pages, and the list is then as partial as its worst page.
  const reading = pages?.find((page) => !page.complete) ?? pages?.[0];
  const open = groups.find(({ id }) => id === view.open);

  return (
    <>
      <div className={frame.toolbar}>
        <SearchField
          label={`Search ${kind.plural}`}
          placeholder={kind.searchHint}
          value={view.q}
          onChange={(q) => onChange({ q })}
          onLeaveDown={() => table.current?.focusFirstRow()}
        />
        <div className={frame.actions}>
          <ReadAgainButton busy={query.isRefetching && !query.isPlaceholderData} onClick={query.refetch} />
          <Button
            leftSection={<Download size={14} />}
            disabled={groups.length === 0}
            onClick={() => setExporting(true)}
          >
            Export
          </Button>
          {actions}
        </div>
      </div>
      <Loaded
        query={{ data: reading, error: query.error, refetch: query.refetch }}
        subject={`the ${kind.plural}`}
      >
        {(page) => (
          <>
            <div className={frame.rows} aria-busy={query.isPlaceholderData}>
              {groups.length === 0 ? (
                <NoRows
                  kind={kind}
                  page={page}
                  searched={Boolean(view.q)}
                  onClearSearch={() => onChange({ q: undefined })}
                />
              ) : (
                <ColumnTable
                  ref={table}
                  label={kind.title}
                  listing={JSON.stringify([cluster.id, kind.plural, view.q])}
                  items={groups}
                  idOf={groupId}
                  {...listColumns(kind, page.nodes)}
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
                <data className={classes.total} value={groups.length}>
                  {formatCount(groups.length)} {groups.length === 1 ? kind.noun : kind.plural}
                  {query.hasNextPage && " so far"}
                </data>
              )}
            </div>
            {view.open && (
              <Dialog title={view.open} onClose={() => onChange({ open: undefined })}>
                {open ? (
                  details(open, page.nodes)
                ) : (
                  <p>It is not among the {kind.plural} loaded so far. It may have been deleted.</p>
                )}
              </Dialog>
            )}
            {exporting && (
              <ListExport kind={kind} q={view.q} page={page} onClose={() => setExporting(false)} />
            )}
          </>
        )}
      </Loaded>
    </>
  );
}
