import { expect, test } from "vitest";
import type { AlertState, AlertSubject } from "@/api/schema.gen";
import { evidenceLocation } from "./evidence";

const queue = { name: "orders", address: "orders", routingType: "ANYCAST" } as const;

test.each<[Partial<AlertSubject>, AlertState, string, object]>([
  [{ queue }, "firing", "queues/detail", queue],
  [{ queue, nodeId: "n", findingKind: "stranded" }, "firing", "queues/detail", queue],
  [{ nodeId: "n" }, "firing", "topology", { node: "n" }],
  [{ nodeId: "n", findingKind: "diskFull" }, "firing", "findings", { open: "key" }],
  [{ findingKind: "securityOff" }, "pending", "findings", { open: "key" }],
  [{ nodeId: "n", findingKind: "diskFull" }, "resolved", "topology", { node: "n" }],
  [{ queue, findingKind: "messagesLost" }, "resolved", "findings", { view: "losses" }],
])("%j, %s, leads to %s", (subject, state, path, search) => {
  const location = evidenceLocation({ clusterId: "c", state, subject: { key: "key", name: "", ...subject } });
  expect(location).toMatchObject({ to: `/clusters/$clusterId/${path}`, search });
});
