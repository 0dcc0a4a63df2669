import { useEffect, useMemo, useState } from "react";

/** The row itself if it is still listed, or else the nearest that is, the next before the previous. */
function heirOf(id: string, before: string[], after: string[]): string {
  const index = before.indexOf(id);
  if (index < 0) return "";
  const listed = new Set(after);
  const isListed = (other: string): boolean => listed.has(other);
  return before.slice(index).find(isListed) ?? before.slice(0, index).findLast(isListed) ?? "";
}

/** Where the keyboard was in the last grid, so that Back from a queue returns to its row. */
let lastLeft = { listing: "", id: "" };

interface ActiveRow {
  index: number;
  activate(id: string): void;
  /** The grid opened on the row that it was last left at. */
  resumed: boolean;
}

/** The row that the keyboard is on. It follows its queue, and starts another listing at the top. */
export function useActiveRow(listing: string, ids: string[]): ActiveRow {
  const [resumed] = useState(() => lastLeft.listing === listing && ids.includes(lastLeft.id));
  const [id, activate] = useState(resumed ? lastLeft.id : "");
  const [seen, setSeen] = useState({ listing, ids });
  if (seen.listing !== listing || seen.ids !== ids) {
    setSeen({ listing, ids });
    activate(seen.listing === listing ? heirOf(id, seen.ids, ids) : "");
  }
  useEffect(() => {
    lastLeft = { listing, id };
  }, [listing, id]);
  return { index: useMemo(() => Math.max(ids.indexOf(id), 0), [ids, id]), activate, resumed };
}
