import { notifyManager, type Query } from "@tanstack/react-query";
import { type ReactNode, useSyncExternalStore } from "react";
import { queryClient } from "@/api/queryClient";
import { toServerTime } from "@/api/serverClock";
import { Ago } from "@/components/Ago";
import { isWithdrawn } from "@/components/Loaded";
import { Notice } from "@/components/Notice";
import classes from "./live.module.css";

const cache = queryClient.getQueryCache();

function subscribe(notify: () => void): () => void {
  return cache.subscribe(notifyManager.batchCalls(notify));
}

/** The oldest data on screen whose refresh has failed. */
function oldestOutdated(): Query | undefined {
  return cache
    .findAll({ type: "active" })
    .filter(({ state }) => state.error && state.data !== undefined && !isWithdrawn(state.error))
    .toSorted((a, b) => a.state.dataUpdatedAt - b.state.dataUpdatedAt)[0];
}

/** Floats over the page, so that it moves nothing when it appears. */
export function OutdatedBanner(): ReactNode {
  const outdated = useSyncExternalStore(subscribe, oldestOutdated);
  if (!outdated) return null;
  const readAt = new Date(toServerTime(outdated.state.dataUpdatedAt)).toISOString();
  return (
    <div className={classes.outdated}>
      <Notice tone="critical" title="This screen is out of date" announce>
        <p>
          {outdated.state.error?.message}{" "}
          <span aria-live="off">
            What you see was loaded <Ago time={readAt} />.
          </span>
        </p>
      </Notice>
    </div>
  );
}
