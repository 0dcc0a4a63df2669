import { expect, test } from "vitest";
import { describeDivert } from "./wording";

const DIVERT = { address: "orders", forwardingAddress: "audit", exclusive: false };

test("a divert's description leaves out only what is usual", () => {
  expect(describeDivert({ ...DIVERT, routingType: "STRIP" })).toBe("Copies messages from orders to audit");
  expect(describeDivert({ ...DIVERT, exclusive: true, routingType: "MULTICAST", filter: "total > 9" })).toBe(
    "Moves messages from orders to audit, as multicast, if total > 9",
  );
});
