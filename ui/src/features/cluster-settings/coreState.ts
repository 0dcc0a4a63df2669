import type { Broker, BrokerCondition, CoreTransport, Fault } from "@/api/schema.gen";
import type { Tone } from "@/components/Status";

export interface CoreState {
  tone: Tone;
  text: string;
  fault?: Fault;
  /** An attempt is due within a second or two. */
  awaited?: boolean;
}

/** Whether a broker can be reached over Core, in words. An attempt says nothing of a broker that is not active now. */
export function coreStateOf(
  { core, coreStatus }: Pick<Broker, "core" | "coreStatus">,
  clusterTransport: CoreTransport,
  condition: BrokerCondition | undefined,
): CoreState {
  if ((core.transport === "auto" ? clusterTransport : core.transport) === "off") {
    return { tone: "idle", text: "Core is off" };
  }
  if (condition !== "active") return { tone: "unknown", text: "Core is tried once the broker is active" };
  if (!coreStatus) return { tone: "unknown", text: "Trying Core…", awaited: true };
  const { address, tls, fault } = coreStatus;
  const place = address ? ` at ${address}${tls ? ", over TLS" : ""}` : "";
  return fault
    ? { tone: "warning", text: `Core fails${place}`, fault }
    : { tone: "ok", text: `Core works${place}` };
}
