import type { ReactNode } from "react";
import { toServerTime } from "@/api/serverClock";
import { Ago } from "@/components/Ago";
import { Notice } from "@/components/Notice";
import classes from "./live.module.css";
import { useOutdated } from "./useOutdated";

/** Floats over the page, so that it moves nothing when it appears. */
export function OutdatedBanner(): ReactNode {
  const outdated = useOutdated();
  if (!outdated) return null;
  const readAt = new Date(toServerTime(outdated.state.dataUpdatedAt)).toISOString();
  return (
    <div className={classes.outdated}>
      <Notice tone="critical" title="This screen is out of date" announce>
        <p>
          {outdated.state.error?.message ?? "The server is slow to answer."}{" "}
          <span aria-live="off">
            What you see was loaded <Ago time={readAt} />.
          </span>
        </p>
      </Notice>
    </div>
  );
}
