import { type ReactNode, useId } from "react";
import type { QueueRow } from "@/api/schema.gen";
import { Figure } from "@/components/Figures";
import { Tag } from "@/components/Status";
import { type NodeTarget, readingsAt } from "@/features/cluster/nodeTargets";
import { countOf } from "@/format/numbers";
import classes from "./NodeChoice.module.css";

interface NodeChoiceProps {
  queue: QueueRow;
  targets: NodeTarget[];
  /** With none, every node. */
  value: NodeTarget | undefined;
  onChange(target: NodeTarget | undefined): void;
}

/** All of a queue's nodes or one, each with what it holds. */
export function NodeChoice({ queue, targets, value, onChange }: NodeChoiceProps): ReactNode {
  const name = useId();
  const choices = targets.length > 1 ? [undefined, ...targets] : [undefined];
  return (
    <fieldset className={classes.choices}>
      <legend>Where</legend>
      <div>
        {choices.map((target) => {
          const cells = readingsAt(target, queue.nodes);
          const figures = (target && cells[0]) ?? queue;
          const checked = target?.id === value?.id;
          return (
            <label key={target?.id ?? ""}>
              <input
                type="radio"
                name={name}
                checked={checked}
                data-autofocus={checked || undefined}
                onChange={() => onChange(target)}
              />
              <b>{target?.label ?? (targets.length === 1 ? targets[0]?.label : "All nodes")}</b>
              {cells.every(({ paused }) => paused) && <Tag tone="warning">paused</Tag>}
              <span className={classes.figures}>
                <Figure
                  value={figures.messageCount}
                  stale={figures.stale}
                  format={(count) => countOf(count, "message")}
                />
              </span>
            </label>
          );
        })}
      </div>
    </fieldset>
  );
}
