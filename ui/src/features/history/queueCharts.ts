import type { QueueHistory, QueueSeries } from "@/api/schema.gen";
import type { Chart, Line } from "./chart";
import { COUNT, RATE } from "./units";

type Figure = Exclude<keyof QueueSeries, "partial">;

/** In and out share a chart, unless each has a line for every node. */
export function queueCharts({ total, nodes }: QueueHistory): Chart[] {
  const isSplit = nodes.length > 0;
  const sum = (figure: Figure, label = "All nodes", look = 0): Line => ({
    label,
    look,
    isTotal: true,
    ...total[figure],
  });
  const linesOf = (figure: Figure): Line[] =>
    isSplit ? nodes.map((node, look) => ({ label: node.nodeName, look, ...node[figure] })) : [sum(figure)];
  const rates: Chart[] = isSplit
    ? [
        { title: "In, a second", unit: RATE, lines: linesOf("inRate") },
        { title: "Out, a second", unit: RATE, lines: linesOf("outRate") },
      ]
    : [{ title: "Messages a second", unit: RATE, lines: [sum("inRate", "In"), sum("outRate", "Out", 1)] }];
  return [
    { title: "Depth", unit: COUNT, lines: linesOf("messageCount") },
    ...rates,
    { title: "Consumers", unit: COUNT, lines: linesOf("consumerCount"), stepped: true },
    { title: "In flight", unit: COUNT, lines: linesOf("deliveringCount"), stepped: true },
  ].map((chart) => ({ ...chart, partial: total.partial }));
}
