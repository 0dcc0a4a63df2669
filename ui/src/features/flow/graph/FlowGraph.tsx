import { useElementSize } from "@mantine/hooks";
import { type KeyboardEvent, type ReactNode, useLayoutEffect, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { hasModifier } from "@/components/grid/rowKeys";
import { useScreenKeys } from "@/components/useScreenKeys";
import type { FlowView } from "../flowView";
import type { Route } from "../routes";
import { BandView } from "./BandView";
import { layBands } from "./bands";
import { cardAfterKey } from "./cardAfterKey";
import classes from "./Graph.module.css";
import { LANE_NAMES, type LaneName, lanesFor, MIN_WIDTH } from "./lanes";

const HEADINGS: Record<LaneName, [string, string?]> = {
  producer: ["Producer"],
  address: ["Address"],
  via: ["Divert or hop"],
  target: ["Queue", "Messages"],
  consumer: ["Consumer or bridge"],
};
const ACTIVE_CARD = "button[tabindex='0']";

/** What is drawn follows the scroll position in steps, not by the pixel. */
const SCROLL_STEP = 500;

interface FlowGraphProps {
  view: FlowView;
  onChange(change: FlowView): void;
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
  const cards = bands.flatMap((band) => band.cards);
  const active = cards.find(({ key }) => key === lastKey) ?? cards[0];
  const [scrollTop, setScrollTop] = useState(0);

  const [offsets] = useState(() => new Map<string, number>());
  useLayoutEffect(() => {
    scroller.current?.scrollTo({ top: offsets.get(listing) ?? 0 });
    scroller.current?.querySelector("button:focus")?.scrollIntoView({ block: "nearest" });
  }, [offsets, listing]);

  function focusActive(): void {
    const card = scroller.current?.querySelector<HTMLElement>(ACTIVE_CARD);
    card?.focus({ preventScroll: true });
    card?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
  useScreenKeys(["j"], () => focusActive());

  function move(event: KeyboardEvent): void {
    const next = active && !hasModifier(event) && cardAfterKey(event.key, active, bands);
    if (!next) return;
    event.preventDefault();
    event.stopPropagation();
    flushSync(() => activate(next.key));
    focusActive();
  }

  return (
    <section
      ref={scroller}
      className={classes.graph}
      aria-label="Flow graph"
      data-focus-heir={ACTIVE_CARD}
      onKeyDown={move}
      onScroll={({ currentTarget }) => {
        offsets.set(listing, currentTarget.scrollTop);
        setScrollTop(Math.round(currentTarget.scrollTop / SCROLL_STEP) * SCROLL_STEP);
      }}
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
            scrollTop={scrollTop}
            activeKey={band.cards.find((card) => card === active)?.key}
            onActivate={activate}
            {...controls}
          />
        ))}
      </ol>
    </section>
  );
}
