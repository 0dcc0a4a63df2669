import { fireEvent, render, renderHook } from "@testing-library/react";
import { expect, test, vi } from "vitest";
import { SEARCH_KEYS, useScreenKeys } from "./useScreenKeys";

test("a screen's key rests while a dialog is open", () => {
  const action = vi.fn();
  const press = () => fireEvent.keyDown(document.body, { key: "/", code: "Slash" });
  renderHook(() => useScreenKeys(SEARCH_KEYS, action));

  const dialog = render(<div role="dialog" />);
  press();
  expect(action).not.toHaveBeenCalled();

  dialog.unmount();
  press();
  expect(action).toHaveBeenCalledOnce();
});
