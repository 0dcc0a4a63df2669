import { Button } from "@mantine/core";
import { CloudOff, Inbox, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import type { MessageState } from "@/api/schema.gen";
import { Blank } from "@/components/Blank";
import { describeTally, type Listing, STATE_WORDS, STATES } from "./listing";
import type { MessageView } from "./messageView";

interface NoMessagesProps {
  listing: Listing;
  state: MessageState;
  filtered: boolean;
  onNarrow(change: MessageView): void;
}

/** Says why there are no rows, which is never just "empty" if a node did not answer. */
export function NoMessages({
  listing: { tally, complete },
  state,
  filtered,
  onNarrow,
}: NoMessagesProps): ReactNode {
  if (!tally) {
    return complete ? (
      <Blank icon={SearchX} title="There is no such queue">
        No node that was asked has it. It may have been deleted, or been temporary.
      </Blank>
    ) : (
      <Blank icon={CloudOff} tone="warning" title="The messages could not be read">
        No node that has this queue answered, so it may hold any number.
      </Blank>
    );
  }
  const where = complete ? "" : " on the nodes that answered";
  const other = STATES.find((each) => each !== state && tally[each] > 0);
  const action = filtered ? (
    <Button onClick={() => onNarrow({ filter: undefined })}>Clear the selector</Button>
  ) : (
    other && (
      <Button onClick={() => onNarrow({ state: other === "ready" ? undefined : other })}>
        Show those {other === "inFlight" ? "" : "that are "}
        {STATE_WORDS[other]}
      </Button>
    )
  );
  return (
    <Blank
      icon={filtered ? SearchX : Inbox}
      tone={complete ? "idle" : "warning"}
      title={`No message ${filtered ? "matches" : `is ${STATE_WORDS[state]}`}${where}`}
      action={action}
    >
      The queue holds {describeTally(tally)}
      {where}.{filtered && " A selector tests properties and headers, not bodies."}
    </Blank>
  );
}
