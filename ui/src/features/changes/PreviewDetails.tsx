import type { ReactNode } from "react";
import type { Precision, Preview } from "@/api/schema.gen";
import { Ago } from "@/components/Ago";
import { Notice, Warnings } from "@/components/Notice";
import { formatCount } from "@/format/numbers";
import classes from "./BrokerChange.module.css";
import { Leftovers, NodeResults } from "./NodeResults";
import { QUALIFIERS } from "./wording";

const CAVEATS: Record<Precision, string> = {
  exact: "Traffic may change it.",
  atMost: "It includes messages that could not be tested beforehand.",
  moreThan: "Counting stopped at the scan budget.",
};

/** What a dry run found. */
export function PreviewDetails({ preview, discards }: { preview: Preview; discards?: boolean }): ReactNode {
  const { affectedCount, precision, cap } = preview;
  // The cap applies to whatever takes messages off a queue. The count of a send is not of one moment.
  // Where a loss is only a side effect, "0 messages" would read as if the change did nothing.
  const isCounted = discards ? affectedCount > 0 : cap != null;
  return (
    <>
      <div className={classes.impact}>
        {isCounted && (
          <div className={classes.count}>
            <p>
              {QUALIFIERS[precision]}
              <data value={affectedCount}>{formatCount(affectedCount)}</data>{" "}
              {affectedCount === 1 ? "message" : "messages"}
              {discards && " may be discarded"}
            </p>
            <p>
              A point-in-time count, made <Ago time={preview.countedAt} />. {CAVEATS[precision]}
            </p>
          </div>
        )}
        {preview.nodes.length > 0 && (
          <NodeResults nodes={preview.nodes} counted={isCounted || affectedCount > 0} />
        )}
      </div>
      <Warnings warnings={preview.warnings} />
      <Leftovers left={preview.left} label="Would be left" />
      {preview.capExceeded && (
        <Notice
          tone="warning"
          title={`This ${affectedCount > (cap ?? 0) ? "is" : "may be"} over the safety cap of ${formatCount(cap)}.`}
        >
          <p>
            {discards ? "Move the messages first" : "Narrow the selection"}, or override the cap for this one
            change.
          </p>
        </Notice>
      )}
    </>
  );
}
