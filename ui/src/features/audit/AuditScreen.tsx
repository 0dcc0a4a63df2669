import { Button } from "@mantine/core";
import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { Download, X } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { auditPagesQuery, fetchAudit } from "@/api/audit";
import { clustersQuery } from "@/api/clusters";
import { MAX_PAGE_ROWS, readAllPages } from "@/api/pages";
import { Dialog } from "@/components/Dialog";
import { ExportDialog, type ExportJob } from "@/components/export/ExportDialog";
import { ColumnTable } from "@/components/grid/ColumnTable";
import frame from "@/components/grid/GridScreen.module.css";
import { nextPageLoader } from "@/components/grid/nextPageLoader";
import { Loaded } from "@/components/Loaded";
import { NeedsPermission } from "@/features/permissions/NeedsPermission";
import { useMaySomewhere } from "@/features/permissions/usePermissions";
import { ScreenHeader } from "@/features/shell/ScreenHeader";
import { useTitle } from "@/features/shell/useTitle";
import { countOf } from "@/format/numbers";
import { AuditFilters } from "./AuditFilters";
import { type AuditView, criteriaOf, isFiltered } from "./auditView";
import { PHONE_COLUMNS, WIDE_COLUMNS } from "./columns";
import { EntryDetails } from "./EntryDetails";
import { type NamedEntry, withClusterNames } from "./entries";
import { NoEntries } from "./NoEntries";

const entryId = ({ id }: NamedEntry): string => String(id);

export function AuditScreen(): ReactNode {
  useTitle("Audit");
  const mayRead = useMaySomewhere()("audit.read");
  return (
    <>
      <ScreenHeader title="Audit" />
      {mayRead ? <Trail /> : <NeedsPermission permission="audit.read" to="read the audit trail" />}
    </>
  );
}

function Trail(): ReactNode {
  const view = useSearch({ from: "/audit" });
  const navigate = useNavigate({ from: "/audit" });
  const change = (next: AuditView) =>
    navigate({ search: (old: AuditView) => ({ ...old, ...next }), replace: true });
  const clear = () => navigate({ search: {}, replace: true });
  const [exporting, setExporting] = useState(false);

  const criteria = criteriaOf(view);
  const query = useInfiniteQuery({ ...auditPagesQuery(criteria), placeholderData: keepPreviousData });
  const clusters = useQuery(clustersQuery).data;
  const pages = query.data?.pages;
  const entries = useMemo(
    () => withClusterNames(pages?.flatMap((page) => page.items) ?? [], clusters),
    [pages, clusters],
  );
  const open = entries.find((entry) => entryId(entry) === view.entry);

  async function produce({ signal, onProgress }: ExportJob): Promise<string> {
    const all = await readAllPages(
      (cursor) => fetchAudit({ ...criteria, limit: MAX_PAGE_ROWS, cursor }, signal),
      onProgress,
    );
    const { entriesToCsv } = await import("./csv");
    return entriesToCsv(withClusterNames(all, clusters));
  }

  return (
    <>
      <div className={frame.toolbar}>
        <AuditFilters view={view} onChange={change} />
        <div className={frame.actions}>
          {isFiltered(view) && (
            <Button leftSection={<X size={14} />} onClick={clear}>
              Clear
            </Button>
          )}
          <Button
            leftSection={<Download size={14} />}
            disabled={entries.length === 0}
            onClick={() => setExporting(true)}
          >
            Export
          </Button>
        </div>
      </div>
      <Loaded query={query} subject="the audit trail">
        {() => (
          <>
            <div className={frame.rows} aria-busy={query.isPlaceholderData}>
              {entries.length === 0 ? (
                <NoEntries filtered={isFiltered(view)} onClear={clear} />
              ) : (
                <ColumnTable
                  label="Audit trail"
                  listing={JSON.stringify(["audit", criteria])}
                  items={entries}
                  idOf={entryId}
                  columns={WIDE_COLUMNS}
                  phoneColumns={PHONE_COLUMNS}
                  complete={!query.hasNextPage}
                  onNearEnd={nextPageLoader(query)}
                />
              )}
            </div>
            <div className={frame.footer}>
              {countOf(entries.length, "record")}
              {query.hasNextPage
                ? " so far; older ones load as you scroll"
                : entries.length > 1 && ", newest first"}
            </div>
            {view.entry && (
              <Dialog title={`Audit record ${view.entry}`} onClose={() => change({ entry: undefined })}>
                {open ? (
                  <EntryDetails entry={open} />
                ) : (
                  <p>
                    It is not among the records loaded so far. Narrow the filters, or scroll to older ones.
                  </p>
                )}
              </Dialog>
            )}
          </>
        )}
      </Loaded>
      {exporting && (
        <ExportDialog
          fileName="brokerdeck-audit.csv"
          noun="record"
          produce={produce}
          onClose={() => setExporting(false)}
        />
      )}
    </>
  );
}
