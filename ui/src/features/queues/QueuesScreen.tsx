import { Button, CloseButton } from "@mantine/core";
import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Download, Plus } from "lucide-react";
import { lazy, type ReactNode, Suspense, useMemo, useRef, useState } from "react";
import { queuePagesQuery } from "@/api/queues";
import frame from "@/components/grid/GridScreen.module.css";
import { nextPageLoader } from "@/components/grid/nextPageLoader";
import { Loaded } from "@/components/Loaded";
import { useCluster } from "@/features/cluster/clusterContext";
import { Allowed } from "@/features/permissions/Allowed";
import { TickedQueueActions } from "@/features/queue-lifecycle/TickedQueueActions";
import { useTitle } from "@/features/shell/useTitle";
import { countOf } from "@/format/numbers";
import { CoverageLine } from "./CoverageLine";
import { type GridHandle, QueueGrid } from "./grid/QueueGrid";
import { NoQueues } from "./NoQueues";
import { QueueExport } from "./QueueExport";
import classes from "./QueuesScreen.module.css";
import { QueueToolbar } from "./QueueToolbar";
import { criteriaOf, isFiltered, MAX_TICKED, type QueueView, rowId } from "./queueView";
import { RefreshButton } from "./RefreshButton";
import { StaleNotice } from "./StaleNotice";
import { useVanishedTicks } from "./useVanishedTicks";

const CreateQueueDialog = lazy(async () => ({
  default: (await import("@/features/queue-lifecycle/CreateQueueDialog")).CreateQueueDialog,
}));

interface QueuesScreenProps {
  view: QueueView;
  onChange(change: QueueView): void;
}

const NO_FILTERS: QueueView = {
  q: undefined,
  only: undefined,
  hideInternal: undefined,
  hideTemporary: undefined,
};

export function QueuesScreen({ view, onChange }: QueuesScreenProps): ReactNode {
  const cluster = useCluster();
  useTitle("Queues", cluster.name);
  const grid = useRef<GridHandle>(null);
  const [exporting, setExporting] = useState(false);
  const query = useInfiniteQuery({
    ...queuePagesQuery(cluster.id, criteriaOf(view)),
    placeholderData: keepPreviousData,
  });
  const pages = query.data?.pages;
  // A queue whose depth moved between two pages' reads can be on both.
  const queues = useMemo(
    () => [...new Map(pages?.flatMap((page) => page.items).map((queue) => [rowId(queue), queue])).values()],
    [pages],
  );
  const first = pages?.[0];
  const ticked = view.tick?.length ?? 0;
  const vanished = useVanishedTicks(cluster.id, first && queues, view.tick ?? [], (tick) =>
    onChange({ tick: tick.length > 0 ? tick : undefined }),
  );

  return (
    <>
      <QueueToolbar view={view} onChange={onChange} onLeaveDown={() => grid.current?.focusFirstRow()}>
        <TickedQueueActions ticked={view.tick ?? []} />
        <RefreshButton clusterId={cluster.id} coverage={first?.coverage} />
        <Button
          leftSection={<Download size={14} />}
          disabled={!first?.total && !ticked}
          onClick={() => setExporting(true)}
        >
          Export{ticked > 0 && ` ${ticked}`}
        </Button>
        <Allowed to="queues.manage">
          <Button
            variant="filled"
            leftSection={<Plus size={14} />}
            onClick={() => onChange({ create: true })}
          >
            New queue
          </Button>
        </Allowed>
      </QueueToolbar>
      <Suspense>
        {view.create && (
          <Allowed to="queues.manage">
            <CreateQueueDialog
              onClose={(created) =>
                onChange({ create: undefined, ...(created && { ...NO_FILTERS, q: created }) })
              }
            />
          </Allowed>
        )}
      </Suspense>
      <Loaded query={{ data: first, error: query.error, refetch: query.refetch }} subject="the queues">
        {({ total, coverage }) => (
          <>
            <div className={frame.rows} aria-busy={query.isPlaceholderData}>
              {queues.length === 0 ? (
                <NoQueues
                  clusterId={cluster.id}
                  coverage={coverage}
                  filtered={isFiltered(view)}
                  onClearFilters={() => onChange(NO_FILTERS)}
                />
              ) : (
                <QueueGrid
                  ref={grid}
                  queues={queues}
                  total={total}
                  coverage={coverage}
                  view={view}
                  onChange={onChange}
                  onNearEnd={nextPageLoader(query)}
                />
              )}
            </div>
            {/* Below the rows, so that they stay where they are when it appears. */}
            <div className={frame.cause}>{queues.length > 0 && <StaleNotice coverage={coverage} />}</div>
            <div className={frame.footer}>
              <CoverageLine clusterId={cluster.id} coverage={coverage} />
              <span role="status" className={classes.vanished}>
                {vanished > 0 && `Unticked ${countOf(vanished, "deleted queue")}`}
              </span>
              {ticked > 0 && (
                <span className={classes.ticked}>
                  {ticked} ticked{ticked === MAX_TICKED && ", the most at once"}
                  <CloseButton
                    size="sm"
                    aria-label="Clear ticked rows"
                    onClick={() => onChange({ tick: undefined })}
                  />
                </span>
              )}
              {coverage.nodes.some((node) => node.readAt) && (
                <data className={classes.total} value={total}>
                  {countOf(total, "queue")}
                </data>
              )}
            </div>
            {exporting && (
              <QueueExport
                cluster={cluster}
                view={view}
                matches={total}
                coverage={coverage}
                onClose={() => setExporting(false)}
              />
            )}
          </>
        )}
      </Loaded>
    </>
  );
}
