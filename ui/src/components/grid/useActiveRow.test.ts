import { act, renderHook } from "@testing-library/react";
import { expect, test } from "vitest";
import { useActiveRow } from "./useActiveRow";

// Each letter is a row, and the keyboard is on "c" of "abcde".
test.each([
  ["follows its queue", "same", "cabde", "c"],
  ["passes to the next when its queue goes", "same", "abde", "d"],
  ["passes over others that went with it", "same", "Xabe", "e"],
  ["passes to the previous at the end", "same", "ab", "b"],
  ["is the first when every queue is new", "same", "XY", "X"],
  ["is the first of another listing", "other", "abcde", "a"],
])("the active row %s", (_, listing, after, active) => {
  const { result, rerender } = renderHook((props) => useActiveRow(props.listing, props.ids), {
    initialProps: { listing: "same", ids: [..."abcde"] },
  });
  act(() => result.current.activate("c"));
  rerender({ listing, ids: [...after] });
  expect(after[result.current.index]).toBe(active);
});
