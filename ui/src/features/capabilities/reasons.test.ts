import { expect, test } from "vitest";
import type { Capability, CapabilityState } from "@/api/schema.gen";
import { sharedFaults } from "./reasons";

function capability(state: CapabilityState, reason: string): Capability {
  const brokers = ["a", "b"].map((name) => ({ brokerId: name, brokerName: name, state, reason }));
  return { name: "MANAGEMENT_READ", state, reason, brokers };
}

test("a fault behind several capabilities is given once, and no other reason is shared", () => {
  const [refused, untried] = [capability("unavailable", "Refused."), capability("unknown", "Not tried.")];
  const ledger = [refused, refused, refused, capability("unavailable", "Read-only."), untried, untried];
  expect(sharedFaults(ledger).map(({ detail }) => detail)).toEqual(["Refused."]);
});
