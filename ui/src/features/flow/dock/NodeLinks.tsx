import type { ReactNode } from "react";
import type { FlowLink } from "@/api/schema.gen";
import { Figure } from "@/components/Figures";
import { Status } from "@/components/Status";
import { rateText } from "../rates";
import classes from "./Dock.module.css";

/** What each node forwards to each other node. Links that are down come first. */
export function NodeLinks({ links }: { links: FlowLink[] }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <section className={classes.links} aria-label="Between nodes" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th scope="col">Between nodes</th>
            <th scope="col">Rate</th>
            <th scope="col">Waiting</th>
          </tr>
        </thead>
        <tbody>
          {links
            .toSorted((a, b) => Number(a.connected) - Number(b.connected))
            .map(({ from, to, connected, rate, waitingCount }, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: two nodes may have several links, and rows hold no state
              <tr key={index}>
                <th scope="row" title={`${from} → ${to}`}>
                  {from} → {to}
                </th>
                <td>{connected ? rateText(rate) : <Status tone="warning">Not connected</Status>}</td>
                <td>
                  <Figure value={waitingCount} />
                </td>
              </tr>
            ))}
        </tbody>
      </table>
    </section>
  );
}
