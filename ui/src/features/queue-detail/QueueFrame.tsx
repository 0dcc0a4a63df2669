import { Fragment, type ReactNode } from "react";
import type { QueueKey } from "@/api/schema.gen";
import { rowId } from "@/features/queues/queueView";
import { QueueHeader } from "./QueueHeader";

/** What a queue's tabs share. It is keyed, so that nothing of one queue is left under the name of another. */
export function QueueFrame({ queue, children }: { queue: QueueKey; children: ReactNode }): ReactNode {
  return (
    <Fragment key={rowId(queue)}>
      <QueueHeader queue={queue} />
      {children}
    </Fragment>
  );
}
