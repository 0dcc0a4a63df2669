import "@xyflow/react/dist/base.css";
import { useElementSize } from "@mantine/hooks";
import { Background, Controls, ReactFlow, useReactFlow } from "@xyflow/react";
import { type FocusEvent, type ReactNode, useEffect, useMemo, useState } from "react";
import type { Topology } from "@/api/schema.gen";
import { BOX_TYPES, GraphContext, type GraphControls, WIRE_TYPES } from "./boxes";
import classes from "./Graph.module.css";
import { layOut } from "./layout";

const FIT = { maxZoom: 1, padding: "24px" } as const;

/** Fits the graph when its shape or its room changes, and brings a box that takes the focus into view. */
function Framing({ shape, focusedId }: { shape: string; focusedId: string | undefined }): ReactNode {
  const { fitView, getZoom } = useReactFlow();
  useEffect(() => {
    if (shape) void fitView(FIT);
  }, [shape, fitView]);
  useEffect(() => {
    if (focusedId) void fitView({ nodes: [{ id: focusedId }], maxZoom: getZoom() });
  }, [focusedId, fitView, getZoom]);
  return null;
}

export function Graph({ topology, ...controls }: GraphControls & { topology: Topology }): ReactNode {
  const { boxes, wires } = useMemo(() => layOut(topology), [topology]);
  const { ref, width, height } = useElementSize<HTMLElement>();
  const [focusedId, setFocusedId] = useState<string>();

  function revealFocus({ target, currentTarget }: FocusEvent<HTMLElement>): void {
    const [box, pane] = [target.getBoundingClientRect(), currentTarget.getBoundingClientRect()];
    const inView =
      box.top >= pane.top && box.bottom <= pane.bottom && box.left >= pane.left && box.right <= pane.right;
    const needsReveal = !inView && target.matches(":focus-visible");
    setFocusedId(needsReveal ? target.closest<HTMLElement>("[data-id]")?.dataset.id : undefined);
  }

  return (
    <section ref={ref} className={classes.graph} aria-label="Topology graph" onFocus={revealFocus}>
      <GraphContext value={controls}>
        <ReactFlow
          nodes={boxes}
          edges={wires}
          nodeTypes={BOX_TYPES}
          edgeTypes={WIRE_TYPES}
          fitView
          fitViewOptions={FIT}
          minZoom={0.2}
          maxZoom={1.5}
          panOnScroll
          zoomOnDoubleClick={false}
          panActivationKeyCode={null}
          nodesDraggable={false}
          nodesConnectable={false}
          nodesFocusable={false}
          edgesFocusable={false}
          elementsSelectable={false}
          disableKeyboardA11y
        >
          <Background gap={20} />
          <Controls showInteractive={false} fitViewOptions={FIT} orientation="horizontal" />
          <Framing shape={`${boxes.length} boxes in ${width} by ${height}`} focusedId={focusedId} />
        </ReactFlow>
      </GraphContext>
    </section>
  );
}
