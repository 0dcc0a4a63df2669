import { Button, CloseButton } from "@mantine/core";
import { Download, Plus } from "lucide-react";
import { lazy, type ReactNode, Suspense, useRef, useState } from "react";
import frame from "@/components/grid/GridScreen.module.css";
import { Loaded } from "@/components/Loaded";
import { useCluster } from "@/features/cluster/clusterContext";
import { Allowed } from "@/features/permissions/Allowed";
import { TickedQueueActions } from "@/features/queue-lifecycle/TickedQueueActions";
import { useTitle } from "@/features/shell/useTitle";
import { countOf } from "@/format/numbers";
import { CoverageLine } from "./CoverageLine";
import { type GridHandle, QueueGrid } from "./grid/QueueGrid";
import { NoQueues } from "./NoQueues";
import classes from "./QueuesScreen.module.css";
import { QueueToolbar } from "./QueueToolbar";
import { criteriaOf, isFiltered, MAX_TICKED, type QueueView } from "./queueView";
import { RefreshButton } from "./RefreshButton";
import { StaleNotice } from "./StaleNotice";
import { useQueueWindow } from "./useQueueWindow";
import { useVanishedTicks } from "./useVanishedTicks";

const CreateQueueDialog = lazy(async () => ({
  default: (await import("@/features/queue-lifecycle/CreateQueueDialog")).CreateQueueDialog,
}));

const QueueExport = lazy(async () => ({ default: (await import("./QueueExport")).QueueExport }));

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
  const { query, follow } = useQueueWindow(cluster.id, criteriaOf(view));
  const { data } = query;
  const ticked = view.tick?.length ?? 0;
  const vanished = useVanishedTicks(cluster.id, data?.queues, view.tick ?? [], (tick) =>
    onChange({ tick: tick.length > 0 ? tick : undefined }),
  );

  return (
    <>
      <QueueToolbar view={view} onChange={onChange} onLeaveDown={() => grid.current?.focusFirstRow()}>
        <TickedQueueActions ticked={view.tick ?? []} />
        <RefreshButton clusterId={cluster.id} coverage={data?.coverage} />
        <Button
          leftSection={<Download size={14} />}
          disabled={!data?.total && !ticked}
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
      <Loaded query={query} subject="the queues">
        {({ queues, span, reach, deepest, total, coverage }) => (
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
                  extent={{ start: span.start, count: reach, onView: follow }}
                  depthScale={deepest}
                  total={total}
                  coverage={coverage}
                  view={view}
                  onChange={onChange}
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
            <Suspense>
              {exporting && (
                <QueueExport
                  cluster={cluster}
                  view={view}
                  matches={total}
                  coverage={coverage}
                  onClose={() => setExporting(false)}
                />
              )}
            </Suspense>
          </>
        )}
      </Loaded>
    </>
  );
}
