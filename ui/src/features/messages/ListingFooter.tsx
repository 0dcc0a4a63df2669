import type { ReactNode } from "react";
import { Answered } from "@/components/Answered";
import frame from "@/components/grid/GridScreen.module.css";
import { formatCount } from "@/format/numbers";
import { CHANNEL_NAMES, type Listing } from "./listing";
import classes from "./Messages.module.css";

interface ListingFooterProps {
  listing: Listing;
  /** How many the brokers count, which on a busy queue is not quite how many they list. */
  counted: number | undefined;
  hasMore: boolean;
}

/** Says which nodes the rows come from, over which channel, and when. */
export function ListingFooter({ listing, counted, hasMore }: ListingFooterProps): ReactNode {
  const { nodes, complete, readAt, channel, messages } = listing;
  const answered = nodes.filter(({ fault }) => !fault).length;
  return (
    <div className={`${frame.footer} ${classes.footer}`}>
      <span>
        {!complete && <strong data-tone="warning">Partial: </strong>}
        <Answered count={answered} of={nodes.length} noun="node" time={readAt} />
        {messages.length > 0 && `, over ${CHANNEL_NAMES[channel]}`}
      </span>
      {listing.tally && (
        <span>
          {formatCount(messages.length)} listed
          {hasMore
            ? " so far"
            : counted !== undefined && counted > messages.length && `, of ${formatCount(counted)} counted`}
        </span>
      )}
    </div>
  );
}
