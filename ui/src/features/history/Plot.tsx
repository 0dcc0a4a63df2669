import "uplot/dist/uPlot.min.css";
import { memo, type ReactNode, useEffect, useRef } from "react";
import uPlot from "uplot";
import classes from "./Chart.module.css";
import { type Drawn, dataOf, optionsOf } from "./drawing";

/** Memoised, so that moving the cursor draws nothing again. */
export const Plot = memo(function Plot({ chart, axis }: Drawn): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(undefined);
  const latest = useRef({ chart, axis });
  const looks = chart.lines.map(({ look }) => look).join();

  useEffect(() => {
    latest.current = { chart, axis };
    if (plot.current?.series.length === 2 * chart.lines.length + 1)
      plot.current.setData(dataOf(latest.current));
  }, [chart, axis]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: other lines need another plot
  useEffect(() => {
    const element = host.current;
    if (!element) return;
    const build = (): void => {
      plot.current?.destroy();
      plot.current = new uPlot(
        optionsOf(element, () => latest.current),
        dataOf(latest.current),
        element,
      );
    };
    build();
    const sizes = new ResizeObserver(() =>
      plot.current?.setSize({ width: element.clientWidth, height: element.clientHeight }),
    );
    sizes.observe(element);
    const themes = new MutationObserver(build);
    themes.observe(document.documentElement, { attributeFilter: ["data-mantine-color-scheme"] });
    return () => {
      sizes.disconnect();
      themes.disconnect();
      plot.current?.destroy();
      plot.current = undefined;
    };
  }, [looks]);

  return <div ref={host} className={classes.canvas} aria-hidden />;
});
