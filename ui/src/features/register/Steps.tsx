import { Check } from "lucide-react";
import type { ReactNode } from "react";
import classes from "./register.module.css";

const STEPS = ["Connect", "Confirm brokers"];

export function Steps({ current }: { current: number }): ReactNode {
  return (
    <ol className={classes.steps} aria-label="Steps">
      {STEPS.map((label, index) => (
        <li key={label} aria-current={index === current ? "step" : undefined}>
          <span>{index < current ? <Check size={12} strokeWidth={3} /> : index + 1}</span>
          {label}
        </li>
      ))}
    </ol>
  );
}
