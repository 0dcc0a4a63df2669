import { Server } from "lucide-react";
import { type ReactNode, use } from "react";
import { ClusterContext } from "./clusterContext";
import classes from "./Environment.module.css";

/** Says where a dialog's change would land, so that nobody takes production for staging. */
export function TargetCluster(): ReactNode {
  const cluster = use(ClusterContext);
  if (!cluster) return null;
  return (
    <div className={classes.target} role="note" aria-label="Cluster">
      <Server size={14} />
      <strong>{cluster.name}</strong> {cluster.environment && <b>{cluster.environment}</b>}
    </div>
  );
}
