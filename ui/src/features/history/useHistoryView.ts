import { useNavigate } from "@tanstack/react-router";
import { serverNow } from "@/api/serverClock";
import { useView, type ViewControls } from "@/routes/useView";
import { type HistoryView, NO_ZOOM, readHistoryView, zoomTo } from "./historyView";
import type { Stretch } from "./steps";

export interface HistoryControls extends ViewControls<HistoryView> {
  /** With no stretch, returns to the range. The browser's Back undoes either. */
  onZoom(stretch?: Stretch): void;
}

export function useHistoryView(): HistoryControls {
  const navigate = useNavigate();
  const controls = useView(readHistoryView);
  return {
    ...controls,
    onZoom(stretch) {
      if (!stretch && !controls.view.from) return;
      const change: object = stretch ? zoomTo(stretch, serverNow()) : NO_ZOOM;
      void navigate({ to: ".", search: (view: object) => ({ ...view, ...change }), resetScroll: false });
    },
  };
}
