import { Button } from "@mantine/core";
import { type ReactNode, useRef, useState } from "react";
import { FLOW_REFRESH_SECONDS } from "@/api/flow";
import type { Flow } from "@/api/schema.gen";
import frame from "@/components/grid/GridScreen.module.css";
import { StatusIcon } from "@/components/Status";
import { useCluster } from "@/features/cluster/clusterContext";
import { countOf, formatCount } from "@/format/numbers";
import { Dock } from "./dock/Dock";
import classes from "./Flow.module.css";
import { FlowTable } from "./FlowTable";
import { type FlowView, focusOf, focusOn, type Layout, LIMITS } from "./flowView";
import { FlowGraph } from "./graph/FlowGraph";
import { NoPaths } from "./NoPaths";
import { awaitsRates } from "./rates";
import { SampleGaps, SampleLine } from "./Samples";
import { useRoutes } from "./useRoutes";

interface FlowBodyProps {
  flow: Flow;
  view: FlowView;
  layout: Layout;
  phone: boolean;
  /** `flow` is still that of the previous view. */
  pending: boolean;
  onChange(change: FlowView): void;
}

/** The paths, and below them all that qualifies them. */
export function FlowBody({ flow, view, layout, phone, pending, onChange }: FlowBodyProps): ReactNode {
  const wanted = JSON.stringify([useCluster().id, "flow", focusOf(view)]);
  const [listing, setListing] = useState(wanted);
  if (!pending && listing !== wanted) setListing(wanted);
  const paths = useRef<HTMLDivElement>(null);
  const routes = useRoutes(flow, pending ? listing : wanted, paths);
  const isCut = routes.length < flow.pathCount;
  const nextLimit = LIMITS.find((limit) => limit > routes.length);

  return (
    <>
      <div ref={paths} className={`${frame.rows} ${classes.paths}`} aria-busy={pending}>
        {routes.length === 0 ? (
          <NoPaths flow={flow} focus={focusOf(view)} onClearFocus={() => onChange(focusOn(undefined))} />
        ) : layout === "graph" ? (
          <FlowGraph routes={routes} listing={listing} view={view} onChange={onChange} />
        ) : (
          <FlowTable routes={routes} listing={listing} />
        )}
      </div>
      <div role="status">
        {awaitsRates(flow) && (
          <p className={classes.measuring}>
            <StatusIcon tone="info" size={13} />
            Rates need two samples, so clients will have theirs within about{" "}
            {flow.intervalSeconds + FLOW_REFRESH_SECONDS} s.
          </p>
        )}
      </div>
      {!flow.complete && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
        <div className={frame.cause} tabIndex={0}>
          <SampleGaps flow={flow} />
        </div>
      )}
      <Dock flow={flow} view={view} phone={phone} onChange={onChange} />
      <div className={frame.footer}>
        <SampleLine flow={flow} />
        {(flow.sampledAt || routes.length > 0) && (
          <data value={flow.pathCount}>
            {isCut && `Busiest ${formatCount(routes.length)} of `}
            {countOf(flow.pathCount, "path")}
          </data>
        )}
        {isCut && nextLimit && (
          <Button size="compact-xs" fz="xs" loading={pending} onClick={() => onChange({ limit: nextLimit })}>
            Show more
          </Button>
        )}
      </div>
    </>
  );
}
