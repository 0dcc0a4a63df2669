import { Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { Fact, Facts } from "@/components/Facts";
import { Notice } from "@/components/Notice";
import { formatCount } from "@/format/numbers";
import { formatInstant } from "@/format/time";
import classes from "./Audit.module.css";
import { actionLabel } from "./actions";
import { headlineOf, type NamedEntry, tookEffect } from "./entries";
import { Outcome } from "./Outcome";

export function EntryDetails({ entry }: { entry: NamedEntry }): ReactNode {
  const code = (value: string | null | undefined): ReactNode => value && <code>{value}</code>;
  const facts: Record<string, ReactNode> = {
    Outcome: <Outcome outcome={entry.outcome} />,
    "Error code": code(entry.errorCode),
    Action: actionLabel(entry.action),
    "Action code": code(entry.action),
    Target: entry.target,
    [tookEffect(entry) ? "Messages affected" : "Messages in the plan"]:
      entry.affectedCount != null && formatCount(entry.affectedCount),
    "Dry run": entry.dryRun ? "Yes" : "No",
    Cluster: entry.clusterName,
    "Cluster id": code(entry.clusterId),
    User: entry.actor,
    Token: entry.tokenName,
    "Source address": entry.sourceIp,
    Started: formatInstant(entry.startedAt),
    Finished: entry.finishedAt && formatInstant(entry.finishedAt),
    "Request id": code(entry.requestId),
  };
  return (
    <Stack>
      <p className={classes.summary}>{headlineOf(entry)}</p>
      {entry.outcome === "unknown" && (
        <Notice tone="info" title="No end is recorded">
          <p>It is still running, or its process died. It may or may not have taken effect.</p>
        </Notice>
      )}
      {entry.outcome === "partial" && (
        <Notice tone="warning" title="Only part of it was done">
          <p>Some nodes were not changed, or some messages stayed where they were.</p>
        </Notice>
      )}
      <Facts>
        {Object.entries(facts).map(
          ([label, value]) =>
            value && (
              <Fact key={label} label={label}>
                {value}
              </Fact>
            ),
        )}
      </Facts>
    </Stack>
  );
}
