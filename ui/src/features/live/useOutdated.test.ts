import { useQuery } from "@tanstack/react-query";
import { act, renderHook } from "@testing-library/react";
import { expect, onTestFinished, test, vi } from "vitest";
import { queryClient } from "@/api/queryClient";
import { OVERDUE_MS, useOutdated } from "./useOutdated";

test("data is out of date while its refresh hangs, and current once that answers", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const pass = (ms: number) => act(() => vi.advanceTimersByTimeAsync(ms));
  const queryFn = () => new Promise((resolve) => setTimeout(resolve, 3 * OVERDUE_MS, "new"));
  const { result, unmount } = renderHook(() => {
    useQuery({ queryKey: ["slow"], queryFn, initialData: "old", staleTime: 0 }, queryClient);
    return useOutdated()?.queryKey;
  });

  await pass(OVERDUE_MS / 2);
  expect(result.current).toBeUndefined();
  await pass(OVERDUE_MS);
  expect(result.current).toEqual(["slow"]);
  await pass(2 * OVERDUE_MS);
  expect(result.current).toBeUndefined();
  unmount();
});
