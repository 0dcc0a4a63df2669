import { memo, type ReactNode } from "react";
import { formatCount } from "@/format/numbers";
import type { FlowView } from "../flowView";
import type { Band } from "./bands";
import classes from "./Graph.module.css";
import type { Lanes } from "./lanes";
import { VertexCard } from "./VertexCard";
import { Wires } from "./Wires";

/** How far above and below the scroll position things are drawn. It is more than a tall screen shows. */
const REACH = 3000;

interface BandViewProps {
  band: Band;
  lanes: Lanes;
  scrollTop: number;
  /** The card with the tab stop, if it is in this band. It is always drawn, so that it keeps the focus. */
  activeKey: string | undefined;
  view: FlowView;
  onActivate(key: string): void;
  onChange(change: FlowView): void;
}

/** A band far from view keeps only its height, since there may be a thousand. */
export const BandView = memo(function BandView({
  band,
  lanes,
  scrollTop,
  activeKey,
  onActivate,
  ...controls
}: BandViewProps): ReactNode {
  const isNear = (y: number): boolean => Math.abs(band.top + y - scrollTop) < REACH;
  const wires = band.wires.filter(({ from, to }) => isNear(Math.max(from[1], to[1])));
  return (
    <li className={classes.band} style={{ height: band.height }} aria-label={band.address.name}>
      {wires.length > 0 && <Wires wires={wires} />}
      {band.cards
        .filter(({ key, y }) => key === activeKey || isNear(y))
        .map((card) => (
          <VertexCard
            key={card.key}
            card={card}
            lane={lanes[card.lane]}
            active={card.key === activeKey}
            onActivate={() => onActivate(card.key)}
            {...controls}
          />
        ))}
      {band.unshown && (
        <small className={classes.unshown} style={{ left: lanes.producer.x, top: band.unshown.y }}>
          and {formatCount(band.unshown.count)} more
        </small>
      )}
    </li>
  );
});
