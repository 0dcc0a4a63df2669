import type { ReactNode } from "react";
import classes from "./Captures.module.css";

export const BLIND_SPOTS = "What a tap cannot see";

export function BlindSpots({ spots }: { spots: string[] }): ReactNode {
  return (
    <ul className={classes.points}>
      {spots.map((spot) => (
        <li key={spot}>{spot}</li>
      ))}
    </ul>
  );
}
