import { VisuallyHidden } from "@mantine/core";
import type { ReactNode } from "react";
import { ClippedName } from "@/components/ClippedName";
import { StatusIcon } from "@/components/Status";
import { countOf, formatCount } from "@/format/numbers";
import type { FlowView } from "../flowView";
import { rateText } from "../rates";
import { choose, isFocus, isSummary, KINDS } from "../vertices";
import type { Card } from "./bands";
import classes from "./Graph.module.css";
import type { Lane } from "./lanes";

/** The few words at a card's right end. */
function asideOf({ vertex, reference, lane }: Card): ReactNode {
  const { kind, nodes, messageCount } = vertex;
  if (reference) return lane !== "producer" && "address";
  if (kind === "queue" && messageCount != null) {
    return (
      <data value={messageCount}>
        {formatCount(messageCount)}
        <VisuallyHidden> waiting</VisuallyHidden>
      </data>
    );
  }
  if (kind === "hop" || kind === "divert") return undefined;
  return nodes.length > 1 ? countOf(nodes.length, "node") : nodes[0];
}

interface VertexCardProps {
  card: Card;
  lane: Lane;
  view: FlowView;
  /** The graph's one tab stop. */
  active: boolean;
  onActivate(): void;
  onChange(change: FlowView): void;
}

export function VertexCard({ card, lane, view, active, onActivate, onChange }: VertexCardProps): ReactNode {
  const { vertex, hub, faults } = card;
  const { label, icon: Icon } = KINDS[vertex.kind];
  const summary = isSummary(vertex);
  const aside = asideOf(card);
  // A lane's heading names its usual kind.
  const hasIcon = card.reference || vertex.kind === "bridge" || vertex.kind === "anyAddress";
  // A focus on their address or queue lists more of the clients that were summed up.
  const subject = summary && hub && hub.kind !== "anyAddress" && !isFocus(hub, view) ? hub : vertex;
  return (
    <button
      type="button"
      className={classes.card}
      style={{ left: lane.x, top: card.y, width: lane.width, maxHeight: card.height }}
      data-lane={card.lane}
      data-faint={card.reference || summary || undefined}
      data-tone={faults.length > 0 ? "warning" : undefined}
      aria-current={isFocus(vertex, view) || view.open === vertex.id || undefined}
      title={[vertex.name, card.note].filter(Boolean).join("\n")}
      tabIndex={active ? 0 : -1}
      onFocus={onActivate}
      onClick={() => onChange(choose(subject))}
    >
      <span className={classes.title}>
        {hasIcon && <Icon size={13} />}
        <VisuallyHidden>{label} </VisuallyHidden>
        <ClippedName name={vertex.name} />
        {aside && <small> {aside}</small>}
        <VisuallyHidden> {rateText(card.edge?.rate, " a second")}</VisuallyHidden>
      </span>
      {card.note && <span className={classes.note}>{card.note}</span>}
      {faults.map(({ text, lines }) => (
        <span key={text} className={classes.fault}>
          <StatusIcon tone="warning" size={12} />
          <span style={{ WebkitLineClamp: lines }}>{text}</span>
        </span>
      ))}
    </button>
  );
}
