import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { History, SearchX } from "lucide-react";
import { type ReactNode, useMemo, useRef } from "react";
import { alertHistoryQuery } from "@/api/alerts";
import type { Alert } from "@/api/schema.gen";
import { Blank } from "@/components/Blank";
import { Dialog } from "@/components/Dialog";
import { ColumnTable, type ColumnTableHandle } from "@/components/grid/ColumnTable";
import frame from "@/components/grid/GridScreen.module.css";
import { nextPageLoader } from "@/components/grid/nextPageLoader";
import { TimeFilter } from "@/components/grid/TimeFilter";
import { periodOf } from "@/components/grid/timeRange";
import { Loaded } from "@/components/Loaded";
import { useTitle } from "@/features/shell/useTitle";
import { countOf } from "@/format/numbers";
import { useView } from "@/routes/useView";
import { AlertFilters, isFiltered } from "../AlertFilters";
import { readAlertView } from "../alertView";
import { PHONE_COLUMNS, WIDE_COLUMNS } from "./columns";
import { EndedAlert } from "./EndedAlert";

const idOf = ({ id }: Alert): string => id;

export function HistoryScreen(): ReactNode {
  useTitle("History", "Alerts");
  const { view, onChange } = useView(readAlertView);
  const criteria = { clusterId: view.cluster, ruleId: view.rule, q: view.q, ...periodOf(view) };
  const query = useInfiniteQuery({ ...alertHistoryQuery(criteria), placeholderData: keepPreviousData });
  const pages = query.data?.pages;
  const alerts = useMemo(() => pages?.flatMap(({ items }) => items) ?? [], [pages]);
  const open = alerts.find(({ id }) => id === view.open);
  const table = useRef<ColumnTableHandle>(null);
  const none = isFiltered(view) ? (
    <Blank icon={SearchX} title="No ended alert matches" />
  ) : (
    <Blank icon={History} title="No alert has ended yet">
      <p>One that fires is listed here when it ends, with the reason.</p>
    </Blank>
  );

  return (
    <>
      <AlertFilters alerts={alerts} onLeaveDown={() => table.current?.focusFirstRow()}>
        <TimeFilter range={view} presets={["1h", "24h", "7d", "30d"]} onChange={onChange} />
      </AlertFilters>
      <Loaded query={query} subject="the history of alerts">
        {() => (
          <>
            <div className={frame.rows} aria-busy={query.isPlaceholderData}>
              {alerts.length === 0 ? (
                none
              ) : (
                <ColumnTable
                  ref={table}
                  label="Ended alerts"
                  listing={JSON.stringify(["alerts", criteria])}
                  items={alerts}
                  idOf={idOf}
                  columns={WIDE_COLUMNS}
                  phoneColumns={PHONE_COLUMNS}
                  onNearEnd={nextPageLoader(query)}
                  complete={!query.hasNextPage}
                />
              )}
            </div>
            <div className={frame.footer}>
              {countOf(alerts.length, "ended alert")}
              {query.hasNextPage && " so far; older ones load as you scroll"}
            </div>
            {view.open && (
              <Dialog title="Ended alert" onClose={() => onChange({ open: undefined })}>
                {open ? (
                  <EndedAlert alert={open} />
                ) : (
                  <p>It is not among those loaded so far. Narrow the filters.</p>
                )}
              </Dialog>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}
