import { createContext } from "react";

/** What a cell needs to know beyond its queue. */
export interface RowState {
  /** The depth that fills a bar. */
  depthScale: number;
  /** Not every node answered. */
  partial: boolean;
  /** Only one row is in the tab order; the arrow keys reach the rest. */
  tabIndex: 0 | -1;
  ticked: boolean;
  toggleTick(): void;
}

export const RowContext = createContext<RowState>({
  depthScale: 0,
  partial: false,
  tabIndex: -1,
  ticked: false,
  toggleTick() {},
});
