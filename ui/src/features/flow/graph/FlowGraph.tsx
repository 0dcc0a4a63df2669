import { useElementSize, useHotkeys } from "@mantine/hooks";
import { type KeyboardEvent, memo, type ReactNode, useLayoutEffect, useMemo, useRef, useState } from "react";
import { hasModifier } from "@/components/grid/rowKeys";
import { formatCount } from "@/format/numbers";
import type { FlowView } from "../flowView";
import type { Route } from "../routes";
import { type Band, layBands } from "./bands";
import { cardAfterKey } from "./cardAfterKey";
import classes from "./Graph.module.css";
import { LANE_NAMES, type LaneName, type Lanes, lanesFor, MIN_WIDTH } from "./lanes";
import { VertexCard } from "./VertexCard";
import { Wires } from "./Wires";

const HEADINGS: Record<LaneName, [string, string?]> = {
  producer: ["Producer"],
  address: ["Address"],
  via: ["Divert or hop"],
  target: ["Queue", "Messages"],
  consumer: ["Consumer or bridge"],
};
const ACTIVE_CARD = "button[tabindex='0']";

interface Controls {
  view: FlowView;
  onChange(change: FlowView): void;
}

interface BandProps extends Controls {
  band: Band;
  lanes: Lanes;
  /** Given only to the band that has it, so that a key press draws two bands and not all. */
  activeKey: string | undefined;
  onActivate(key: string): void;
}

const BandView = memo(function BandView({ band, lanes, activeKey, onActivate, ...controls }: BandProps) {
  return (
    <li className={classes.band} style={{ height: band.height }} aria-label={band.address.name}>
      <Wires wires={band.wires} />
      {band.cards.map((card) => (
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

interface FlowGraphProps extends Controls {
  routes: Route[];
  /** Names what is drawn. Each name keeps its own scroll position. */
  listing: string;
}

export function FlowGraph({ routes, listing, ...controls }: FlowGraphProps): ReactNode {
  const scroller = useRef<HTMLElement>(null);
  const { ref: ruler, width } = useElementSize();
  const lanes = useMemo(() => lanesFor(width), [width]);
  const bands = useMemo(() => layBands(routes, lanes), [routes, lanes]);
  const [lastKey, activate] = useState<string>();
  const lastBand = bands.find(({ cards }) => cards.some(({ key }) => key === lastKey));
  const [activeBand, activeKey] = lastBand ? [lastBand, lastKey] : [bands[0], bands[0]?.cards[0]?.key];

  const [offsets] = useState(() => new Map<string, number>());
  useLayoutEffect(() => {
    scroller.current?.scrollTo({ top: offsets.get(listing) ?? 0 });
    scroller.current?.querySelector("button:focus")?.scrollIntoView({ block: "nearest" });
  }, [offsets, listing]);

  const enter = (): void => scroller.current?.querySelector<HTMLElement>(ACTIVE_CARD)?.focus();
  useHotkeys([["j", () => document.querySelector("[role=dialog]") || enter()]]);

  function move(event: KeyboardEvent<HTMLElement>): void {
    const card = (event.target as HTMLElement).closest("button");
    const next = card && !hasModifier(event) && cardAfterKey(event.key, card, event.currentTarget);
    if (!next) return;
    event.preventDefault();
    event.stopPropagation();
    next.focus({ preventScroll: true });
    next.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  return (
    <section
      ref={scroller}
      className={classes.graph}
      aria-label="Flow graph"
      data-focus-heir={ACTIVE_CARD}
      onKeyDown={move}
      onScroll={({ currentTarget }) => offsets.set(listing, currentTarget.scrollTop)}
    >
      <div ref={ruler} className={classes.headings} style={{ minWidth: MIN_WIDTH }} aria-hidden="true">
        {LANE_NAMES.map((name) => (
          <div key={name} style={{ left: lanes[name].x, width: lanes[name].width }}>
            {HEADINGS[name].map((text) => (
              <span key={text}>{text}</span>
            ))}
          </div>
        ))}
      </div>
      <ol style={{ minWidth: MIN_WIDTH, visibility: width ? undefined : "hidden" }}>
        {bands.map((band) => (
          <BandView
            key={band.address.id}
            band={band}
            lanes={lanes}
            activeKey={band === activeBand ? activeKey : undefined}
            onActivate={activate}
            {...controls}
          />
        ))}
      </ol>
    </section>
  );
}
