import { Button, CloseButton } from "@mantine/core";
import { useHotkeys, useMediaQuery } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { flowQuery } from "@/api/flow";
import { ClippedName } from "@/components/ClippedName";
import frame from "@/components/grid/GridScreen.module.css";
import { Loaded } from "@/components/Loaded";
import { Segments } from "@/components/Segments";
import { useCluster } from "@/features/cluster/clusterContext";
import { useTitle } from "@/features/shell/useTitle";
import { PHONE } from "@/theme/theme";
import classes from "./Flow.module.css";
import { FlowBody } from "./FlowBody";
import { FlowExport } from "./FlowExport";
import { FocusField } from "./FocusField";
import { type FlowView, focusOf, focusOn, type Layout, readFlowView } from "./flowView";

export function FlowScreen(): ReactNode {
  const cluster = useCluster();
  useTitle("Flow", cluster.name);
  const navigate = useNavigate();
  const view = readFlowView(useSearch({ strict: false }));
  // Each focus is a step that Back undoes.
  const onChange = (change: FlowView): void =>
    void navigate({
      to: ".",
      search: (old: object) => ({ ...old, ...change }),
      replace: !("queue" in change),
    });
  const phone = useMediaQuery(PHONE, false, { getInitialValueInEffect: false });
  const layout = view.as ?? (phone ? "table" : "graph");
  const focus = focusOf(view);
  const params = { address: view.address, queue: view.queue, client: view.client, limit: view.limit };
  const query = useQuery({ ...flowQuery(cluster.id, params), placeholderData: keepPreviousData });
  const [exporting, setExporting] = useState(false);

  function stepBack(): void {
    if (document.querySelector("[role=dialog], [role=menu]")) return;
    if (view.open) onChange({ open: undefined });
    else if (focus) onChange(focusOn(undefined));
  }
  useHotkeys([["Escape", stepBack, { preventDefault: false }]]);

  return (
    <>
      <div className={frame.toolbar}>
        <FocusField vertices={query.data?.vertices ?? []} onChoose={(next) => onChange(focusOn(next))} />
        {focus && (
          <p className={classes.focus} title={focus.name}>
            <span>Through {focus.kind}</span> <ClippedName name={focus.name} />
            <CloseButton size={24} aria-label="Clear focus" onClick={() => onChange(focusOn(undefined))} />
          </p>
        )}
        <div className={frame.actions}>
          <Segments<Layout>
            label="Show as"
            className={classes.layouts}
            options={[
              ["graph", "Graph"],
              ["table", "Table"],
            ]}
            value={layout}
            onChange={(as) => onChange({ as })}
          />
          <Button
            leftSection={<Download size={14} />}
            disabled={!query.data?.paths.length || query.isPlaceholderData}
            onClick={() => setExporting(true)}
          >
            Export
          </Button>
        </div>
      </div>
      <Loaded query={query} subject="the flow">
        {(flow) => (
          <>
            <FlowBody
              flow={flow}
              view={view}
              layout={layout}
              phone={phone}
              pending={query.isPlaceholderData}
              onChange={onChange}
            />
            {exporting && <FlowExport params={params} flow={flow} onClose={() => setExporting(false)} />}
          </>
        )}
      </Loaded>
    </>
  );
}
