import type { Address, Divert, DivertRouting } from "@/api/schema.gen";

export const ROUTING_LABELS: Record<DivertRouting, string> = {
  STRIP: "None (stripped)",
  PASS: "The message's own",
  ANYCAST: "Anycast",
  MULTICAST: "Multicast",
};

export function describeRouting({ routingTypes }: Pick<Address, "routingTypes">): string {
  return routingTypes.length > 1
    ? "Anycast and multicast"
    : routingTypes[0]
      ? ROUTING_LABELS[routingTypes[0]]
      : "None";
}

export function describeEffect({ exclusive }: Pick<Divert, "exclusive">): string {
  return exclusive ? "Moves" : "Copies";
}

/** All that a divert does, so that two nodes' diverts are alike if these are. */
export function describeDivert(divert: Omit<Divert, "name" | "node" | "nodeName" | "reserved">): string {
  const { address, forwardingAddress, filter, routingType } = divert;
  const routing = routingType === "PASS" ? "keeping their routing type" : `as ${routingType?.toLowerCase()}`;
  return [
    `${describeEffect(divert)} messages from ${address} to ${forwardingAddress}`,
    routingType && routingType !== "STRIP" && routing,
    filter && `if ${filter}`,
  ]
    .filter(Boolean)
    .join(", ");
}
