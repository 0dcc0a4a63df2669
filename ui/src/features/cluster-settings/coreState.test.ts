import { expect, test } from "vitest";
import type { CoreStatus, CoreTransport, Fault } from "@/api/schema.gen";
import { coreStateOf } from "./coreState";

const WORKS: CoreStatus = { address: "b:61617", tls: true, checkedAt: "2026-03-01T10:00:00Z" };
const FAULT: Fault = { code: "broker-unreachable", detail: "Refused." };
const broker = (coreStatus: CoreStatus | null, transport: CoreTransport = "auto") => ({
  core: { transport, tls: {} },
  coreStatus,
});

test("the address that was tried is named, with the fault if there is one", () => {
  expect(coreStateOf(broker(WORKS), "auto", "active").text).toBe("Core works at b:61617, over TLS");
  expect(coreStateOf(broker({ ...WORKS, address: null, fault: FAULT }), "auto", "active")).toEqual({
    tone: "warning",
    text: "Core fails",
    fault: FAULT,
  });
});

test("an old success is not shown for a broker that has since stopped", () => {
  expect(coreStateOf(broker(WORKS), "auto", "unreachable").tone).toBe("unknown");
});

test("only an active broker's attempt is waited for", () => {
  expect(coreStateOf(broker(null), "auto", "active").awaited).toBe(true);
  expect(coreStateOf(broker(null), "auto", "standby").awaited).toBeUndefined();
});

test("off is no fault, and a broker's own transport overrides it", () => {
  expect(coreStateOf(broker({ ...WORKS, fault: FAULT }), "off", "active").fault).toBeUndefined();
  expect(coreStateOf(broker(WORKS, "tls"), "off", "active").tone).toBe("ok");
});
