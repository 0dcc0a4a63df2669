import { type RawSearch, readText } from "@/routes/searchParams";

export function readSettingsView(search: RawSearch): { q?: string } {
  return { q: readText(search.q) };
}
