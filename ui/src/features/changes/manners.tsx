/** The ways to carry out one change, which its dialog offers above the preview. */
import { NativeSelect } from "@mantine/core";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import type { BrokerChange } from "@/api/brokerChange";
import { Segments } from "@/components/Segments";
import { formatCount } from "@/format/numbers";
import classes from "./Manner.module.css";
import type { ChangeRun } from "./useChangeRun";

export interface Manner {
  /** Takes the place of the dialog's own change. */
  instead?: BrokerChange;
  confirmLabel?: string;
  choices?(run: ChangeRun): ReactNode;
}

interface ChoiceProps {
  run: ChangeRun;
  labels: [yes: string, no: string];
  value: boolean;
  onChange(value: boolean): void;
  children: ReactNode;
}

function Choice({ run, labels: [yes, no], value, onChange, children }: ChoiceProps): ReactNode {
  function choose(next: boolean): void {
    if (next === value) return;
    onChange(next);
    run.previewAgain();
  }
  return (
    <fieldset className={classes.manner} disabled={run.applying} data-keeps-focus>
      <Segments
        label="How"
        options={[
          [true, yes],
          [false, no],
        ]}
        value={value}
        onChange={choose}
      />
      {children}
    </fieldset>
  );
}

/** For a purge or a delete. With no `park`, the messages are scheduled ones. */
export function useDisposal(verb: string, park: BrokerChange | undefined): Manner {
  const [parks, setParks] = useState(true);
  const confirmLabel = `${verb} permanently`;
  if (!park) {
    const choices = () => (
      <div className={classes.manner}>
        <p>Scheduled messages cannot be moved to the trash, so this cannot be undone.</p>
      </div>
    );
    return { confirmLabel, choices };
  }
  return {
    ...(parks ? { instead: park, confirmLabel: "Move to trash" } : { confirmLabel }),
    choices: (run) => (
      <Choice run={run} labels={["Park in the trash", "Delete for good"]} value={parks} onChange={setParks}>
        <p>{parks ? "You can undo this until their time in the trash is up." : "This cannot be undone."}</p>
      </Choice>
    ),
  };
}

const PACES = [1, 10, 50, 100, 500, 2000, 10_000];
const DEFAULT_PACE = 500;

/** Switches once, and only for someone who has not chosen. */
function PaceOverCap({ run, onPace }: { run: ChangeRun; onPace(): void }): ReactNode {
  const isOver = run.preview?.capExceeded;
  const pace = useEffectEvent(() => {
    onPace();
    run.previewAgain();
  });
  useEffect(() => {
    if (isOver) pace();
  }, [isOver]);
  return null;
}

/** For a move or a retry. */
export function usePacing(runAt: (perSecond: number) => BrokerChange): Manner {
  const [paced, setPaced] = useState<boolean>();
  const [perSecond, setPerSecond] = useState(DEFAULT_PACE);
  return {
    instead: paced ? runAt(perSecond) : undefined,
    choices: (run) => (
      <Choice
        run={run}
        labels={["At once", "As a paced run"]}
        value={!paced}
        onChange={(atOnce) => setPaced(!atOnce)}
      >
        {paced === undefined && !run.outgrewCap && <PaceOverCap run={run} onPace={() => setPaced(true)} />}
        {paced && (
          <NativeSelect
            label="Messages a second"
            description="At most. A run works in short batches, and can be paused or stopped."
            data={PACES.map((pace) => ({ value: String(pace), label: formatCount(pace) }))}
            value={perSecond}
            onChange={({ target }) => {
              setPerSecond(Number(target.value));
              run.previewAgain();
            }}
          />
        )}
      </Choice>
    ),
  };
}

export const CANARY: Manner = {
  choices: () => (
    <div className={classes.manner}>
      <p>
        A replay sends messages back in growing steps, and waits until each is consumed. It halts by itself if
        a message fails again, or its queue backs up or has no consumer.
      </p>
    </div>
  ),
};
