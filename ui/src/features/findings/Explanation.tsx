import type { ReactNode } from "react";
import type { Remedy } from "@/api/schema.gen";
import { Snippet } from "@/components/Snippet";
import classes from "./Findings.module.css";

interface ExplanationProps {
  facts: [label: string, value: ReactNode][];
  remedy?: Remedy | null;
  /** Buttons. */
  children?: ReactNode;
}

/** The facts, beside what to do about them. */
export function Explanation({ facts, remedy, children }: ExplanationProps): ReactNode {
  return (
    <div className={classes.explanation}>
      <dl>
        {facts.map(([label, value], index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a label may repeat, and facts hold no state
          <div key={index}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <div className={classes.remedy}>
        {remedy && (
          <p>
            <b>What to do</b> {remedy.text}
          </p>
        )}
        {remedy?.config && <Snippet label={remedy.config.file} text={remedy.config.snippet} />}
        <div className={classes.actions}>{children}</div>
      </div>
    </div>
  );
}
