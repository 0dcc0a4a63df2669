import { Button } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { formatCount } from "@/format/numbers";

const STEP = 100;

/** The start of a list that may run to thousands, and the button that shows more of it, if there is more. */
export function useFirstFew<Item>(items: Item[], first: number): [shown: Item[], more: ReactNode] {
  const [limit, setLimit] = useState(first);
  const hidden = items.length - limit;
  const more = hidden > 0 && (
    <Button variant="subtle" onClick={() => setLimit(limit + STEP)}>
      Show {hidden > STEP && `${STEP} of `}
      {formatCount(hidden)} more
    </Button>
  );
  return [items.slice(0, limit), more];
}
