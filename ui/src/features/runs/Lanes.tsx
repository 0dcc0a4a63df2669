import type { ReactNode } from "react";
import type { RunDetail, RunLane } from "@/api/schema.gen";
import { Figure } from "@/components/Figures";
import { Panel, PanelRow, Section } from "@/components/Page";
import { type Look, StatusIcon } from "@/components/Status";
import { useFirstFew } from "@/components/useFirstFew";
import { isHoldingQueue, placeName } from "@/features/trash/holdingQueues";
import { formatCount } from "@/format/numbers";
import { type Step, sharesOf, stepsOf } from "./progress";
import { RunBar } from "./RunBar";
import classes from "./Runs.module.css";
import { isOfQueues } from "./wording";

const STEP_LOOKS: Record<Step["state"], Look> = {
  passed: { tone: "ok", label: "Consumed:" },
  current: { tone: "info", label: "Under way:" },
  halted: { tone: "warning", label: "Halted at:" },
  ahead: { tone: "unknown", label: "Not sent:" },
};

function Steps({ lane }: { lane: RunLane }): ReactNode {
  return (
    <ol className={classes.steps} aria-label="Steps">
      {stepsOf(lane).map(({ size, isRest, state }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a step is known by its place
        <li key={index} data-tone={STEP_LOOKS[state].tone}>
          <StatusIcon {...STEP_LOOKS[state]} size={13} />
          {isRest && "the other "}
          {formatCount(size)}
        </li>
      ))}
    </ol>
  );
}

function Depth({
  name,
  depth,
}: {
  name: string | null | undefined;
  depth: number | null | undefined;
}): ReactNode {
  if (!name || depth == null || isHoldingQueue(name)) return null;
  return (
    <>
      {` · ${name} then held `}
      <Figure value={depth} />
    </>
  );
}

function Lane({ run, lane }: { run: RunDetail; lane: RunLane }): ReactNode {
  const { queue, target, nodeName, counts, halt, fault } = lane;
  const shares = sharesOf(run.kind, counts).filter(({ count }) => count > 0);
  const trouble = halt?.detail ?? fault?.detail;
  return (
    <PanelRow
      title={
        <>
          {placeName(queue)}
          {target && ` → ${placeName(target)}`}
          <span className={classes.quiet}>on {nodeName}</span>
          {trouble && <StatusIcon tone="warning" label={halt ? "Halted" : "Waiting"} />}
        </>
      }
      description={
        <>
          {shares.map(({ label, count }) => `${formatCount(count)} ${label.toLowerCase()}`).join(", ")}
          {!isOfQueues(run.kind) && <Depth name={queue} depth={lane.queueDepth} />}
          <Depth name={target} depth={lane.targetDepth} />
          {trouble && run.lanes.length > 1 && <p>{trouble}</p>}
        </>
      }
    >
      {run.kind === "replay" ? (
        <>
          <span className={classes.quiet} aria-hidden>
            Steps
          </span>
          <Steps lane={lane} />
        </>
      ) : (
        <div className={classes.small}>
          <RunBar run={{ kind: run.kind, counts }} />
        </div>
      )}
    </PanelRow>
  );
}

export function Lanes({ run }: { run: RunDetail }): ReactNode {
  const [lanes, more] = useFirstFew(run.lanes, 30);
  if (lanes.length === 0) return null;
  const description =
    run.kind === "replay"
      ? "Each sends 1, then 10, then 100, then the rest, and goes on only once a step has been consumed."
      : "One for each node, queue and target.";
  return (
    <Section title="Lanes" description={description}>
      <Panel>
        {lanes.map((lane) => (
          <Lane key={JSON.stringify([lane.node, lane.queue, lane.target])} run={run} lane={lane} />
        ))}
      </Panel>
      {more}
    </Section>
  );
}
