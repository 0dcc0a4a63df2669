import type { ReactNode } from "react";
import { Dialog } from "@/components/Dialog";
import { Loading } from "@/components/Loading";
import { EventDetails } from "./EventDetails";
import { lookOf } from "./eventTypes";
import type { EventView } from "./eventView";
import type { EventFeed } from "./useEventFeed";

interface EventDialogProps {
  id: string;
  feed: EventFeed;
  onChange(change: EventView): void;
}

export function EventDialog({ id, feed, onChange }: EventDialogProps): ReactNode {
  const event = feed.events.find((candidate) => String(candidate.id) === id);
  return (
    <Dialog
      title={event ? lookOf(event).label : `Event ${id}`}
      width={620}
      onClose={() => onChange({ event: undefined })}
    >
      {event ? (
        <EventDetails
          event={event}
          nodes={feed.status?.nodes ?? []}
          onFilter={(filter) => onChange({ ...filter, event: undefined })}
        />
      ) : feed.seeking ? (
        <Loading subject="the event" />
      ) : (
        <p>
          It is not among the events loaded so far. It may be older, not match the filters, or have expired.
        </p>
      )}
    </Dialog>
  );
}
