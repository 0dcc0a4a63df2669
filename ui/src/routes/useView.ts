import { useNavigate, useSearch } from "@tanstack/react-router";
import type { RawSearch } from "./searchParams";

export interface ViewControls<View> {
  view: View;
  onChange(change: View): Promise<void>;
}

/** A screen's view as the URL holds it, and the way to change part of it without adding to the history. */
export function useView<View extends object>(read: (search: RawSearch) => View): ViewControls<View> {
  const navigate = useNavigate();
  return {
    view: read(useSearch({ strict: false })),
    onChange: (change) =>
      navigate({ to: ".", search: (view: object) => ({ ...view, ...(change as object) }), replace: true }),
  };
}
