import type { ReactNode } from "react";
import classes from "./History.module.css";
import { RangePicker } from "./RangePicker";
import type { HistoryControls } from "./useHistoryView";

interface HistorySectionProps {
  label?: string;
  title?: string;
  controls: HistoryControls;
  /** Controls before the range. */
  options?: ReactNode;
  children: ReactNode;
}

export function HistorySection({
  label = "History",
  title = "History",
  controls,
  options,
  children,
}: HistorySectionProps): ReactNode {
  return (
    <section className={classes.section} aria-label={label}>
      <div className={classes.toolbar}>
        <h2>{title}</h2>
        {options}
        <RangePicker {...controls} />
      </div>
      {children}
    </section>
  );
}
