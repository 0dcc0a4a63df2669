import { Button } from "@mantine/core";
import { Radio, Search, SearchX, Unplug } from "lucide-react";
import type { ReactNode } from "react";
import { Blank } from "@/components/Blank";
import { countOf } from "@/format/numbers";
import type { EventFeed } from "./useEventFeed";

interface NoEventsProps {
  feed: EventFeed;
  filtered: boolean;
  onClear(): void;
}

const STOCK_EVENTS =
  "A stock broker announces queues, consumers, sessions, bridges and refused access. Connections, addresses and expiry need its NotificationActiveMQServerPlugin.";

export function NoEvents({ feed: { seeking, status }, filtered, onClear }: NoEventsProps): ReactNode {
  if (seeking || !status) {
    return (
      <Blank icon={Search} title="Searching older events…">
        None of the newest match.
      </Blank>
    );
  }
  const kept = `the last ${countOf(status.retentionHours, "hour")}`;
  if (filtered) {
    return (
      <Blank
        icon={SearchX}
        title="No event matches"
        action={<Button onClick={onClear}>Clear filters</Button>}
      >
        <p>Nothing that was heard in {kept} matches every filter.</p>
        <p>{STOCK_EVENTS}</p>
      </Blank>
    );
  }
  return status.nodes.some(({ listeningSince }) => listeningSince) ? (
    <Blank icon={Radio} title={`No events in ${kept}`}>
      {STOCK_EVENTS}
    </Blank>
  ) : (
    <Blank icon={Unplug} tone="warning" title="No node is being listened to">
      Events come over a Core connection to each live broker. Until there is one, an empty list says nothing
      of what happens on them.
    </Blank>
  );
}
