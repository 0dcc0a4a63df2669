import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { BrokerChange } from "@/api/brokerChange";
import type { ChangeOutcome } from "@/api/schema.gen";
import { Dialog } from "@/components/Dialog";
import { TargetCluster } from "@/features/cluster/TargetCluster";
import { StartedRuns } from "@/features/runs/StartedRuns";
import { BrokerChangeReview, type Confirmation } from "./BrokerChangeReview";
import { ChangeResult } from "./ChangeResult";
import type { Manner } from "./manners";
import { useChangeRun } from "./useChangeRun";

export interface ChangeEvents {
  /** Called as soon as something has, or may have, changed. The result is still on screen. */
  onChanged?(outcome: ChangeOutcome): void;
  /** With no outcome, nothing was changed. */
  onClose(outcome?: ChangeOutcome): void;
}

type Source =
  | { change: BrokerChange; form?: undefined }
  /** Fields to fill in first. They are kept while the preview shows, for going back. */
  | { change?: undefined; form(review: (change: BrokerChange) => void): ReactNode };

type BrokerChangeDialogProps = Confirmation &
  ChangeEvents &
  Manner &
  Source & { title: string; formWidth?: number };

/** The one way from the console to a change on brokers: preview, confirm, and see each node's result. */
export function BrokerChangeDialog(props: BrokerChangeDialogProps): ReactNode {
  const {
    title,
    form,
    formWidth,
    change: given,
    instead,
    choices,
    onChanged,
    onClose,
    ...confirmation
  } = props;
  const [change, setChange] = useState(() => given);
  const [undo, setUndo] = useState<BrokerChange>();
  const run = useChangeRun(change && (instead ?? change), onChanged);
  const fields = useRef<HTMLDivElement>(null);
  const close = (): void => onClose(run.outcome);

  function backToForm(): void {
    flushSync(() => {
      setChange(undefined);
      run.previewAgain();
    });
    fields.current?.querySelector<HTMLElement>("[data-autofocus], [type=submit]")?.focus();
  }

  if (undo) {
    const { subject } = confirmation;
    return (
      <BrokerChangeDialog
        title={`Undo: restore ${subject}`}
        subject={subject}
        confirmLabel="Restore"
        change={undo}
        onClose={close}
      />
    );
  }
  const { report } = run;
  return (
    <Dialog title={title} width={change ? undefined : formWidth} guarded busy={run.applying} onClose={close}>
      <TargetCluster />
      {form && (
        <div ref={fields} hidden={change !== undefined}>
          {form((next) => setChange(() => next))}
        </div>
      )}
      {report?.runs ? (
        <StartedRuns
          started={report.runs}
          faulty={report.nodes}
          onUndo={(next) => setUndo(() => next)}
          onClose={close}
        />
      ) : (
        run.outcome && <ChangeResult report={report} error={run.error} onClose={close} />
      )}
      {change && !run.outcome && choices?.(run)}
      {change && !run.outcome && (
        <BrokerChangeReview
          key={run.round}
          run={run}
          {...confirmation}
          cancelLabel={form ? "Back" : "Cancel"}
          onCancel={form ? backToForm : close}
        />
      )}
    </Dialog>
  );
}
