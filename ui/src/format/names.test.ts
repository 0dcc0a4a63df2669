import { expect, test } from "vitest";
import { splitName } from "./names";

const UUID = "1b2c3d4e-e2a1-11f0-9c3b-0242ac110002";

test.each([
  ["DLQ", ""],
  ["orders.fulfilment", ""],
  ["com.example.payments.reconciliation.retry.v2", "n.retry.v2"],
  [`$.artemis.internal.sf.my-cluster.${UUID}`, UUID],
  [UUID, ""],
  ["a.character.stays.whole.👍🏽.12345678", "👍🏽.12345678"],
])("%s keeps the end “%s”", (name, end) => {
  expect(splitName(name)).toEqual([name.slice(0, name.length - end.length), end]);
});
