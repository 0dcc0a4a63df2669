import { expect, test } from "vitest";
import { NEW_CAPTURE, requestOf } from "./captureDraft";
import { describeLoss } from "./wording";

test("a blank limit is left to the server, and 0 is sent", () => {
  const limits = { maxBodyBytes: "0", ringBytes: "128", ringSize: "" };
  expect(requestOf({ ...NEW_CAPTURE, pattern: " orders.# ", limits })).toEqual({
    pattern: "orders.#",
    durationSeconds: 3600,
    maxBodyBytes: 0,
    ringBytes: 131_072,
  });
});

test("a loss that includes an upper bound is itself one", () => {
  const none = { overwritten: 0, dropped: 0, expired: 0, unreadable: 0, unrouted: 0 };
  expect(describeLoss(none)).toBeUndefined();
  expect(describeLoss({ ...none, overwritten: 1200, expired: 1 })).toBe("1,201");
  expect(describeLoss({ ...none, overwritten: 2, dropped: 3 })).toBe("up to 5");
});
