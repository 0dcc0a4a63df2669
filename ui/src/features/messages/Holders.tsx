import type { ReactNode } from "react";
import { Ago } from "@/components/Ago";
import { Absent, Figure } from "@/components/Figures";
import { type Heading, RowTitle, SimpleTable } from "@/components/SimpleTable";
import { holderName, type NodeHolder } from "./listing";
import classes from "./Messages.module.css";

const HEADINGS: Heading[] = [
  { label: "Held by", kind: "text" },
  { label: "Address", wide: true },
  { label: "User", wide: true },
  { label: "Protocol", wide: true },
  { label: "Node", wide: true },
  { label: "Last acknowledged" },
  { label: "Holds" },
];

/** The consumers that have messages in flight, the fullest first. */
export function Holders({ holders }: { holders: NodeHolder[] }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <div className={classes.holders} tabIndex={0}>
      <SimpleTable label="Consumers that hold messages" headings={HEADINGS}>
        {holders
          .toSorted((a, b) => b.messageCount - a.messageCount)
          .map((holder) => (
            <tr key={`${holder.node} ${holder.id}`}>
              <th scope="row">
                <RowTitle>{holderName(holder)}</RowTitle>
              </th>
              {(["remoteAddress", "user", "protocol", "nodeName"] as const).map((field) => (
                <td key={field} data-wide>
                  {holder[field] ?? <Absent meaning="Not given" />}
                </td>
              ))}
              <td>{holder.lastAcknowledgedAt ? <Ago time={holder.lastAcknowledgedAt} /> : "never"}</td>
              <td>
                <Figure value={holder.messageCount} />
              </td>
            </tr>
          ))}
      </SimpleTable>
    </div>
  );
}
