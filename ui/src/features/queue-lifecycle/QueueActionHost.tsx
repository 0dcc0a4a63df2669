import { lazy, type ReactNode, Suspense, useEffect } from "react";
import { setPendingAction, usePendingAction } from "./pendingAction";

const QueueActionDialog = lazy(async () => ({
  default: (await import("./QueueActionDialog")).QueueActionDialog,
}));

const close = (): void => setPendingAction(undefined);

/** Shows the pending action's dialog, and drops it on leaving the cluster that it was meant for. */
export function QueueActionHost(): ReactNode {
  const pending = usePendingAction();
  useEffect(() => close, []);
  return (
    <Suspense>
      {pending && (
        <QueueActionDialog key={`${pending.action} ${pending.queue.name}`} {...pending} onClose={close} />
      )}
    </Suspense>
  );
}
