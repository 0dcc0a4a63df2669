import { useHotkeys } from "@mantine/hooks";

/** Some keyboards need Shift for a slash. */
export const SEARCH_KEYS = ["/", "shift+/"];

/** Keys of the screen itself. They rest while a dialog is open, or the focus would move behind it. */
export function useScreenKeys(keys: string[], action: () => unknown): void {
  useHotkeys(keys.map((key) => [key, () => document.querySelector("[role=dialog]") || action()]));
}
