import { createContext, memo, type ReactNode, use, useCallback, useState, useSyncExternalStore } from "react";
import { fetchSparklines } from "@/api/queues";
import { Absent, Figure } from "@/components/Figures";
import { useCluster } from "@/features/cluster/clusterContext";
import { formatCount } from "@/format/numbers";
import classes from "./Sparkline.module.css";
import { HEIGHT, shapeOf } from "./shape";
import { SparklineStore } from "./store";

const StoreContext = createContext(new SparklineStore(async () => []));

export function SparklineSource({ children }: { children: ReactNode }): ReactNode {
  const { id } = useCluster();
  const [store] = useState(() => new SparklineStore((queues) => fetchSparklines(id, queues)));
  return <StoreContext value={store}>{children}</StoreContext>;
}

/** A queue's depth over the last half hour. */
export const Sparkline = memo(function Sparkline({ queue }: { queue: string }): ReactNode {
  const store = use(StoreContext);
  const watch = useCallback((notify: () => void) => store.watch(queue, notify), [store, queue]);
  const held = useSyncExternalStore(watch, () => store.get(queue));
  if (!held) return null;
  if (held === "failed") return <Figure value={null} />;
  const known = held.messageCount.filter((value) => value !== null);
  if (known.length === 0) return <Absent meaning="No history in the last 30 minutes" />;
  const { line, area, partial } = shapeOf(held);
  const highest = Math.max(...known);
  const label = [
    `From ${formatCount(known[0])} to ${formatCount(known.at(-1))}, highest ${formatCount(highest)}`,
    known.length < held.messageCount.length && "with gaps",
    partial && "partial",
  ]
    .filter(Boolean)
    .join(", ");
  return (
    <span
      className={classes.sparkline}
      role="img"
      aria-label={label}
      title={label}
      data-empty={highest === 0 || undefined}
    >
      <svg
        viewBox={`0 0 ${held.messageCount.length} ${HEIGHT}`}
        height={HEIGHT}
        preserveAspectRatio="none"
        aria-hidden="true"
      >
        <path className={classes.area} d={area} />
        <path d={line} />
        {partial && <path className={classes.partial} d={partial} />}
      </svg>
    </span>
  );
});
