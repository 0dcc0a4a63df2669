import type { ReactNode } from "react";
import { rateText, rateWeight } from "../rates";
import { EXITS } from "../routes";
import type { Wire } from "./bands";
import classes from "./Graph.module.css";

const CORNER = 9;
const ARROW = 6;

function outline({ from: [x1, y1], to: [x2, y2], turn }: Wire): string {
  const end = `H${x2 - ARROW}`;
  if (y1 === y2) return `M${x1} ${y1}${end}`;
  const bend = Math.sign(y2 - y1) * CORNER;
  const leave = `H${turn - CORNER}Q${turn} ${y1} ${turn} ${y1 + bend}`;
  return `M${x1} ${y1}${leave}V${y2 - bend}Q${turn} ${y2} ${turn + CORNER} ${y2}${end}`;
}

/** A band's edges. They are only a picture: each card also says its rate to a screen reader. */
export function Wires({ wires }: { wires: Wire[] }): ReactNode {
  // Where wires share a stretch, the busiest is on top.
  const stacked = wires.toSorted((a, b) => rateWeight(a.edge?.rate) - rateWeight(b.edge?.rate));
  return (
    <svg className={classes.wires} aria-hidden="true">
      {stacked.map((wire) => {
        const { key, edge, to, label } = wire;
        const isExit = edge && EXITS[edge.kind];
        // Thick dashes would hide the wires that they share a stretch with.
        const weight = isExit ? 1.25 : rateWeight(edge?.rate);
        const half = 2.5 + weight / 2;
        return (
          <g key={key} data-moving={edge?.rate?.perSecond ? true : undefined}>
            <path d={outline(wire)} strokeWidth={weight} strokeDasharray={isExit ? "4 3" : undefined} />
            <polygon points={`${to} ${to[0] - ARROW},${to[1] - half} ${to[0] - ARROW},${to[1] + half}`} />
            {label && (
              <text x={label[0]} y={label[1] - 4 - weight / 2}>
                {rateText(edge?.rate)}
              </text>
            )}
          </g>
        );
      })}
    </svg>
  );
}
