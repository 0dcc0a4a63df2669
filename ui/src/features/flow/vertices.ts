import {
  ArrowLeftRight,
  Asterisk,
  AtSign,
  Cable,
  Inbox,
  LogIn,
  LogOut,
  type LucideIcon,
  Split,
} from "lucide-react";
import type { FlowVertex, VertexKind } from "@/api/schema.gen";
import { type FlowView, type Focus, focusOf, focusOn } from "./flowView";

export const KINDS: Record<VertexKind, { label: string; icon: LucideIcon; focus?: Focus["kind"] }> = {
  producer: { label: "Producer", icon: LogIn, focus: "client" },
  address: { label: "Address", icon: AtSign, focus: "address" },
  anyAddress: { label: "Named with each message", icon: Asterisk },
  divert: { label: "Divert", icon: Split },
  hop: { label: "Cluster hop", icon: ArrowLeftRight },
  queue: { label: "Queue", icon: Inbox, focus: "queue" },
  bridge: { label: "Bridge", icon: Cable },
  consumer: { label: "Consumer", icon: LogOut, focus: "client" },
};

/** Such as "12 more consumers". */
export function isSummary({ kind, client }: FlowVertex): boolean {
  return KINDS[kind].focus === "client" && !client;
}

export function focusFor(vertex: FlowVertex): Focus | undefined {
  const kind = KINDS[vertex.kind].focus;
  return kind && !isSummary(vertex) ? { kind, name: vertex.name } : undefined;
}

/** The change of view that chooses a vertex. One that cannot be a focus only shows its details. */
export function choose(vertex: FlowVertex): FlowView {
  const focus = focusFor(vertex);
  return focus ? focusOn(focus) : { open: vertex.id };
}

export function isFocus(vertex: FlowVertex, view: FlowView): boolean {
  const [own, focus] = [focusFor(vertex), focusOf(view)];
  return own !== undefined && own.kind === focus?.kind && own.name === focus.name;
}
