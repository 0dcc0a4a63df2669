import { useLocation } from "@tanstack/react-router";
import { lazy, type ReactNode, Suspense } from "react";
import { Notice } from "@/components/Notice";
import { useCluster } from "@/features/cluster/clusterContext";
import classes from "./Declared.module.css";
import { isUndiscovered, retirementOf } from "./standing";

const Undiscovered = lazy(async () => ({ default: (await import("./Undiscovered")).Undiscovered }));

/** These have something to show even with no broker. */
const BROKERLESS_SCREENS = /\/(settings|events|findings)(\/|$)/;

/** Says above a cluster's screens that it has left the file, or in their place that it has no broker yet. */
export function DeclaredGate({ children }: { children: ReactNode }): ReactNode {
  const cluster = useCluster();
  const needsBrokers = useLocation({ select: ({ pathname }) => !BROKERLESS_SCREENS.test(pathname) });
  const retirement = retirementOf(cluster);
  if (needsBrokers && isUndiscovered(cluster)) {
    return (
      <Suspense>
        <Undiscovered />
      </Suspense>
    );
  }
  return (
    <>
      {retirement && (
        <div className={classes.banner}>
          <Notice tone="info" title="Removed from the clusters file">
            {retirement.summary} Declare it again to resume it.
          </Notice>
        </div>
      )}
      {children}
    </>
  );
}
