import { Button } from "@mantine/core";
import { useInfiniteQuery } from "@tanstack/react-query";
import { Send } from "lucide-react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { capturedPagesQuery } from "@/api/captures";
import { queryClient } from "@/api/queryClient";
import type { Capture, CapturedMessage } from "@/api/schema.gen";
import { ColumnTable, type ColumnTableHandle } from "@/components/grid/ColumnTable";
import frame from "@/components/grid/GridScreen.module.css";
import { nextPageLoader } from "@/components/grid/nextPageLoader";
import { TailFooter } from "@/components/grid/TailFooter";
import { useTail } from "@/components/grid/useTail";
import { Loaded } from "@/components/Loaded";
import { Split } from "@/features/client-lists/Inspector";
import { useCluster } from "@/features/cluster/clusterContext";
import { TickBar } from "@/features/messages/TickBar";
import { MAX_TICKED } from "@/features/messages/ticks";
import { useTickColumn } from "@/features/messages/useTickColumn";
import { useMay } from "@/features/permissions/usePermissions";
import { countOf, formatCount } from "@/format/numbers";
import { useView } from "@/routes/useView";
import { CapturedInspector } from "./CapturedInspector";
import { CaptureToolbar } from "./CaptureToolbar";
import { readCaptureView } from "./captureView";
import { capturedColumns } from "./columns";
import { NoneCaptured } from "./NoneCaptured";
import { ResendDialog } from "./ResendDialog";

const idOf = ({ id }: CapturedMessage): string => id;

export function CapturedMessages({ capture }: { capture: Capture }): ReactNode {
  const path = { id: useCluster().id, captureId: capture.id };
  const { view, onChange } = useView(readCaptureView);
  const grid = useRef<ColumnTableHandle>(null);
  const [resending, setResending] = useState<CapturedMessage[]>();
  const tail = useTail(Boolean(view.open ?? view.tick));
  const options = capturedPagesQuery(path, view.address);
  const query = useInfiniteQuery({ ...options, refetchInterval: tail.refetchInterval });
  const items = useMemo(() => query.data?.pages.flatMap((page) => page.items) ?? [], [query.data]);
  const maySend = useMay()("messages.send");

  // Only listed messages count as ticked, so that nothing out of sight is resent.
  const tickedIds = new Set(view.tick?.split("."));
  const ticked = maySend ? items.filter(({ id }) => tickedIds.has(id)) : [];
  const setTicked = (next: CapturedMessage[]) =>
    onChange({ tick: next.slice(0, MAX_TICKED).map(idOf).join(".") || undefined });
  const tick = useTickColumn(items, ticked, setTicked, idOf);
  const leading = maySend ? [tick] : [];
  const { wide, phone } = capturedColumns(view.open);

  const tapped = capture.nodes.flatMap(({ taps }) => taps.map(({ address }) => address));
  const addresses = [
    ...new Set([...tapped, ...items.flatMap(({ message }) => message.address ?? [])]),
  ].sort();
  const missed = view.address ? 0 : capture.capturedCount - Number(items[0]?.id ?? capture.capturedCount);

  async function close(): Promise<void> {
    await onChange({ open: undefined });
    grid.current?.focusRow(view.open ?? "");
  }

  return (
    <Split
      toolbar={<CaptureToolbar capture={capture} addresses={addresses} />}
      inspector={view.open && <CapturedInspector captureId={capture.id} id={view.open} onClose={close} />}
    >
      <Loaded query={query} subject="the captured messages">
        {(data) => (
          <>
            <div className={frame.rows} {...tail.handlers}>
              {items.length === 0 ? (
                <NoneCaptured capture={capture} address={view.address} />
              ) : (
                <ColumnTable
                  ref={grid}
                  label="Captured messages"
                  listing={JSON.stringify(options.queryKey)}
                  items={items}
                  idOf={idOf}
                  columns={[...leading, ...wide]}
                  phoneColumns={[...leading, ...phone]}
                  complete={!query.hasNextPage}
                  onNearEnd={nextPageLoader(query)}
                />
              )}
            </div>
            {ticked.length > 0 && (
              <TickBar count={ticked.length} onClear={() => setTicked([])}>
                <Button ml="auto" leftSection={<Send size={14} />} onClick={() => setResending(ticked)}>
                  Resend
                </Button>
              </TickBar>
            )}
            <TailFooter
              follows={capture.state === "ended" && missed <= 0 ? undefined : tail.follows(data)}
              missed={missed > 0 ? formatCount(missed) : undefined}
              onResume={() =>
                onChange({ tick: undefined, open: undefined }).then(() =>
                  queryClient.resetQueries({ queryKey: options.queryKey }),
                )
              }
            >
              {countOf(items.length, "message")}
              {query.hasNextPage && " so far"}
            </TailFooter>
          </>
        )}
      </Loaded>
      {resending && (
        <ResendDialog
          captureId={capture.id}
          messages={resending}
          onClose={(outcome) => {
            setResending(undefined);
            if (outcome) void setTicked([]);
          }}
        />
      )}
    </Split>
  );
}
