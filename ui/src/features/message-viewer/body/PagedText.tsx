import { Pagination } from "@mantine/core";
import { type ReactNode, useMemo, useState } from "react";
import { formatCount } from "@/format/numbers";
import classes from "../Viewer.module.css";
import type { Format } from "./formats";
import type { Pages } from "./pages";

/** What is only structure, and recedes so that the values stand out. Each has one group, for `split`. */
const STRUCTURE: Partial<Record<Format, RegExp>> = {
  json: /^( *"[^"\n]{0,200}": )/m,
  xml: /(<[^<>]{1,1000}>)/,
  hex: /^([0-9a-f]{8})/m,
};

function shade(text: string, format: Format): ReactNode {
  const structure = STRUCTURE[format];
  if (!structure) return text;
  // biome-ignore lint/suspicious/noArrayIndexKey: the pieces hold no state
  return text.split(structure).map((piece, index) => (index % 2 ? <span key={index}>{piece}</span> : piece));
}

export function PagedText({ pages, format }: { pages: Pages; format: Format }): ReactNode {
  const [chosen, setChosen] = useState(1);
  const page = Math.min(chosen, pages.count);
  const shaded = useMemo(() => shade(pages.read(page - 1), format), [pages, page, format]);
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
      <pre key={page} className={classes.code} data-format={format} tabIndex={0}>
        {shaded}
      </pre>
      {pages.count > 1 && (
        <div className={classes.parts}>
          <span role="status">
            Part {formatCount(page)} of {formatCount(pages.count)}
          </span>
          <Pagination
            size="sm"
            color="var(--ink)"
            total={pages.count}
            value={page}
            onChange={setChosen}
            siblings={0}
            getControlProps={(control) => ({
              "aria-label": `${control === "next" ? "Next" : "Previous"} part`,
            })}
            getItemProps={(number) => ({ "aria-label": `Part ${number}` })}
          />
        </div>
      )}
    </>
  );
}
