import { Button } from "@mantine/core";
import { useDidUpdate } from "@mantine/hooks";
import { useInfiniteQuery } from "@tanstack/react-query";
import { ArrowRightLeft, ListFilter } from "lucide-react";
import { type ReactNode, useMemo, useRef } from "react";
import { queryClient } from "@/api/queryClient";
import type { Expectation, TracedFlow } from "@/api/schema.gen";
import { type ExpectationPath, flowPagesQuery } from "@/api/tracing";
import { Blank } from "@/components/Blank";
import { ColumnTable, type ColumnTableHandle } from "@/components/grid/ColumnTable";
import frame from "@/components/grid/GridScreen.module.css";
import { nextPageLoader } from "@/components/grid/nextPageLoader";
import { TailFooter } from "@/components/grid/TailFooter";
import { useTail } from "@/components/grid/useTail";
import { Loaded } from "@/components/Loaded";
import { Section } from "@/components/Page";
import { readAmount } from "@/features/captures/captureDraft";
import { Split } from "@/features/client-lists/Inspector";
import { periodOf, readHistoryView } from "@/features/history/historyView";
import { countOf } from "@/format/numbers";
import { useView } from "@/routes/useView";
import { flowColumns } from "./columns";
import { FlowInspector } from "./FlowInspector";
import { FlowToolbar } from "./FlowToolbar";
import classes from "./Tracing.module.css";
import { MISSED, readTraceView } from "./traceView";
import { useHeldInView } from "./useHeldInView";

const idOf = ({ id }: TracedFlow): string => String(id);

function NoFlows({ expectation }: { expectation: Expectation }): ReactNode {
  const { view, onChange } = useView(readTraceView);
  if (view.state ?? view.q ?? view.slower) {
    const clear = (
      <Button onClick={() => onChange({ state: undefined, q: undefined, slower: undefined })}>
        Clear the filters
      </Button>
    );
    return (
      <Blank icon={ListFilter} title="No flow matches in this range" action={clear}>
        {view.q && "An id must be given whole."}
      </Blank>
    );
  }
  return (
    <Blank icon={ArrowRightLeft} title="No call was seen in this range">
      {expectation.capture?.state === "starting"
        ? "The taps are being installed, which takes a few seconds."
        : `A request to ${expectation.requestAddress} appears here within seconds.`}
    </Blank>
  );
}

/** The calls of the charts' range, newest first, with one open beside them. */
export function Flows({ path, expectation }: { path: ExpectationPath; expectation: Expectation }): ReactNode {
  const { view, onChange } = useView(readTraceView);
  const period = periodOf(useView(readHistoryView).view);
  const outcome = view.state === MISSED ? { missedDeadline: true } : { state: view.state };
  const criteria = { period, ...outcome, q: view.q, minLatencyMillis: readAmount(view.slower) };
  const tail = useTail(view.open !== undefined);
  const options = flowPagesQuery(path, criteria);
  const query = useInfiniteQuery({ ...options, refetchInterval: tail.refetchInterval });
  const flows = useMemo(() => query.data?.pages.flatMap((page) => page.items) ?? [], [query.data]);
  const grid = useRef<ColumnTableHandle>(null);
  const box = useRef<HTMLDivElement>(null);
  const { wide, phone } = flowColumns(view.open);
  const { ignoredCount } = expectation;

  useHeldInView(box, view.open);
  // A count that is chosen above filters this list, which must then be seen to change.
  useDidUpdate(() => {
    if (view.state) box.current?.scrollIntoView({ block: "nearest" });
  }, [view.state]);

  async function close(): Promise<void> {
    await onChange({ open: undefined });
    grid.current?.focusRow(view.open ?? "");
  }

  return (
    <Section
      title="Flows"
      description={
        ignoredCount > 0 &&
        `Left out: ${countOf(ignoredCount, "message")} with no reply address, or replies with no correlation id.`
      }
    >
      <div ref={box} className={classes.flows}>
        <Split
          toolbar={
            <FlowToolbar path={path} criteria={criteria} onLeaveDown={() => grid.current?.focusFirstRow()} />
          }
          inspector={view.open && <FlowInspector path={path} id={Number(view.open)} onClose={close} />}
        >
          <Loaded query={query} subject="the flows">
            {(data) => (
              <>
                <div className={frame.rows} aria-busy={query.isPlaceholderData} {...tail.handlers}>
                  {flows.length === 0 ? (
                    <NoFlows expectation={expectation} />
                  ) : (
                    <ColumnTable
                      ref={grid}
                      label="Flows"
                      listing={JSON.stringify(options.queryKey)}
                      items={flows}
                      idOf={idOf}
                      columns={wide}
                      phoneColumns={phone}
                      complete={!query.hasNextPage}
                      onNearEnd={nextPageLoader(query)}
                    />
                  )}
                </div>
                <TailFooter
                  follows={tail.follows(data)}
                  onResume={() =>
                    onChange({ open: undefined }).then(() =>
                      queryClient.resetQueries({ queryKey: options.queryKey }),
                    )
                  }
                >
                  {countOf(flows.length, "flow")}
                  {query.hasNextPage && " so far"}
                </TailFooter>
              </>
            )}
          </Loaded>
        </Split>
      </div>
    </Section>
  );
}
