import { expect, test } from "vitest";
import { changedOptions, sharedOptions, USUAL_OPTIONS } from "./optionsDraft";

const EAST = { filter: "region = 'eu'", maxConsumers: 4, enabled: true, exclusive: false };

test("only what was changed is sent", () => {
  const current = sharedOptions([EAST, EAST]);
  expect(changedOptions({}, current)).toEqual({});
  expect(changedOptions({ maxConsumers: "4", exclusive: true }, current)).toEqual({ exclusive: true });
});

test("a cleared limit is no limit, a cleared filter is removed, and 0 is a limit", () => {
  const current = sharedOptions([EAST]);
  expect(changedOptions({ filter: "", maxConsumers: "" }, current)).toEqual({ filter: "", maxConsumers: -1 });
  expect(changedOptions({ maxConsumers: "0" }, current)).toEqual({ maxConsumers: 0 });
});

test("where nodes differ nothing is shown as current, and any value that is chosen is sent", () => {
  const current = sharedOptions([EAST, { ...EAST, filter: null, enabled: false }]);
  expect(current).toEqual({ maxConsumers: "4", ringSize: "", exclusive: false });
  expect(changedOptions({ filter: "", enabled: true }, current)).toEqual({ filter: "", enabled: true });
});

test("a new queue's untouched options are left to its address", () => {
  expect(changedOptions({ ringSize: "", enabled: true, maxConsumers: "1" }, USUAL_OPTIONS)).toEqual({
    maxConsumers: 1,
  });
});
