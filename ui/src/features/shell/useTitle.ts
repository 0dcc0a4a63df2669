import { useDocumentTitle } from "@mantine/hooks";

/** Names the browser tab, most specific part first. */
export function useTitle(...parts: string[]): void {
  useDocumentTitle([...parts, "Brokerdeck"].join(" · "));
}
