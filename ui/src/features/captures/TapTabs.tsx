import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { SubTabs } from "@/features/shell/SubTabs";

/** What was seen, and the taps that saw it. */
export function TapTabs({ label, first }: { label: string; first: string }): ReactNode {
  return (
    <SubTabs label={label}>
      {(
        [
          [undefined, first],
          ["taps", "Taps"],
        ] as const
      ).map(([view, text]) => (
        <Link
          key={text}
          to="."
          search={(old: object) => ({ ...old, view })}
          activeOptions={{ explicitUndefined: true }}
        >
          {text}
        </Link>
      ))}
    </SubTabs>
  );
}
