import type { ReactNode } from "react";
import type { Client } from "@/api/schema.gen";
import classes from "./Clients.module.css";
import { describeOthers } from "./origins";

interface OthersFoldProps {
  clients: Client[];
  folded: boolean;
  onToggle(): void;
}

/** Counts the connections that are not an application's, and shows or hides them. */
export function OthersFold({ clients, folded, onToggle }: OthersFoldProps): ReactNode {
  return (
    <div className={classes.fold}>
      <span>Other connections: {describeOthers(clients)}</span>
      <button type="button" aria-label={`${folded ? "Show" : "Hide"} other connections`} onClick={onToggle}>
        {folded ? "Show" : "Hide"}
      </button>
    </div>
  );
}
