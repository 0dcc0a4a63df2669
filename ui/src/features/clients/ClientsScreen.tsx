import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { isFeatureOff } from "@/api/client";
import { clientPagesQuery } from "@/api/clients";
import { ColumnTable, type ColumnTableHandle } from "@/components/grid/ColumnTable";
import frame from "@/components/grid/GridScreen.module.css";
import { nextPageLoader } from "@/components/grid/nextPageLoader";
import { Loaded } from "@/components/Loaded";
import { Split } from "@/features/client-lists/Inspector";
import { listLocation } from "@/features/client-lists/listView";
import { rowKey, uniqueRows } from "@/features/client-lists/rows";
import { useCluster } from "@/features/cluster/clusterContext";
import { NeedsPermission } from "@/features/permissions/NeedsPermission";
import { useMay } from "@/features/permissions/usePermissions";
import { LinkButton } from "@/features/shell/LinkButton";
import { useTitle } from "@/features/shell/useTitle";
import { countOf } from "@/format/numbers";
import { useView } from "@/routes/useView";
import { ClientCoverage, ClientGaps } from "./ClientCoverage";
import { ClientExport } from "./ClientExport";
import { ClientInspector } from "./ClientInspector";
import { ClientToolbar } from "./ClientToolbar";
import { readClientView } from "./clientView";
import { clientKey, columnsOf } from "./columns";
import { ClientsOff, NoClients } from "./NoClients";
import { OthersFold } from "./OthersFold";
import { canFold, isApplication } from "./origins";

/** Every client of a cluster, whatever its protocol, as last sampled. */
export function ClientsScreen(): ReactNode {
  const cluster = useCluster();
  useTitle("Clients", cluster.name);
  if (useMay()("clients.list")) return <Clients />;
  return (
    <NeedsPermission
      permission="clients.list"
      to="list this cluster's clients"
      action={<LinkButton {...listLocation(cluster.id, "connections")}>See connections</LinkButton>}
    />
  );
}

function Clients(): ReactNode {
  const cluster = useCluster();
  const { view, onChange } = useView(readClientView);
  const { open, on, others, ...filter } = view;
  const table = useRef<ColumnTableHandle>(null);
  const [exporting, setExporting] = useState(false);
  const query = useInfiniteQuery({
    ...clientPagesQuery(cluster.id, filter),
    placeholderData: keepPreviousData,
  });
  const pages = query.data?.pages;
  const clients = useMemo(() => uniqueRows(pages ?? [], clientKey), [pages]);
  const foldable = canFold(clients, query.hasNextPage);
  const folded = foldable && !others;
  const shown = useMemo(() => (folded ? clients.filter(isApplication) : clients), [clients, folded]);
  const reading = pages?.find((page) => !page.complete) ?? pages?.[0];
  if (isFeatureOff(query.error)) return <ClientsOff />;

  async function closeClient(): Promise<void> {
    await onChange({ open: undefined, on: undefined });
    if (on && open) table.current?.focusRow(rowKey(on, open));
  }

  const toolbar = (
    <ClientToolbar
      view={view}
      onChange={onChange}
      onLeaveDown={() => table.current?.focusFirstRow()}
      onExport={clients.length > 0 ? () => setExporting(true) : undefined}
    />
  );
  return (
    <Split
      toolbar={toolbar}
      inspector={
        open && <ClientInspector key={`${on} ${open}`} connectionId={open} node={on} onClose={closeClient} />
      }
    >
      <Loaded query={{ data: reading, error: query.error, refetch: query.refetch }} subject="the clients">
        {(page) => (
          <>
            <div className={frame.rows} aria-busy={query.isPlaceholderData}>
              {clients.length === 0 ? (
                <NoClients
                  page={page}
                  filtered={Object.values(filter).some(Boolean)}
                  onShowAll={() => onChange(readClientView({}))}
                />
              ) : (
                <ColumnTable
                  ref={table}
                  label="Clients"
                  listing={JSON.stringify([cluster.id, "clients", filter, others])}
                  items={shown}
                  idOf={clientKey}
                  {...columnsOf(view)}
                  complete={!query.hasNextPage}
                  onNearEnd={nextPageLoader(query)}
                />
              )}
            </div>
            {foldable && (
              <OthersFold
                clients={clients}
                folded={folded}
                onToggle={() => onChange({ others: others ? undefined : true })}
              />
            )}
            {!page.complete && (
              // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
              <div className={frame.cause} tabIndex={0}>
                <ClientGaps nodes={page.nodes} />
              </div>
            )}
            <div className={frame.footer}>
              <ClientCoverage nodes={page.nodes} />
              {shown.length > 0 && (
                <data value={shown.length}>
                  {countOf(shown.length, "client")}
                  {query.hasNextPage && " so far"}
                </data>
              )}
            </div>
            {exporting && (
              <ClientExport filter={filter} nodes={page.nodes} onClose={() => setExporting(false)} />
            )}
          </>
        )}
      </Loaded>
    </Split>
  );
}
