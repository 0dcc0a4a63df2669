import type { Capability, CapabilityState, Fix } from "@/api/schema.gen";

export interface Reason {
  state: CapabilityState;
  detail: string;
  fix: Fix | undefined;
}

/** Each distinct reason once, with the brokers that give it. */
export function reasonsOf(capability: Capability): Reason[] {
  const explained = capability.brokers.length > 0 ? capability.brokers : [{ ...capability, brokerName: "" }];
  return [...new Set(explained.flatMap(({ reason }) => reason ?? []))].flatMap((reason) => {
    const [first, ...rest] = explained.filter((entry) => entry.reason === reason);
    if (!first) return [];
    const names = [first, ...rest].map((entry) => entry.brokerName).join(", ");
    const isGeneral = rest.length + 1 === explained.length;
    return {
      state: first.state,
      fix: first.fix ?? undefined,
      detail: isGeneral ? reason : `${names}: ${reason}`,
    };
  });
}

export function isSameReason(a: Reason, b: Reason): boolean {
  return a.state === b.state && a.detail === b.detail && a.fix?.snippet === b.fix?.snippet;
}

/** The faults that take away several capabilities, each once. */
export function sharedFaults(capabilities: Capability[]): Reason[] {
  const faults = capabilities.flatMap(reasonsOf).filter(({ state }) => state === "unavailable");
  return faults.filter((fault) => faults.filter((other) => isSameReason(fault, other))[1] === fault);
}
