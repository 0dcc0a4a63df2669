/** What the access screen shows, all of which is in the URL. */
import { type RawSearch, readChoice, readText } from "@/routes/searchParams";

export interface AccessView {
  /** With none, users. */
  view?: "roles" | "groups";
  q?: string;
  /** The name of the user who is open. */
  user?: string;
}

export function readAccessView(search: RawSearch): AccessView {
  return {
    view: readChoice(search.view, ["roles", "groups"] as const),
    q: readText(search.q),
    user: readText(search.user),
  };
}
