import { Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { Fact, Facts } from "@/components/Facts";
import { Notice } from "@/components/Notice";
import { formatInstant } from "@/format/time";
import classes from "./Audit.module.css";
import { headlineOf, type NamedEntry } from "./entries";
import { Outcome } from "./Outcome";

export function EntryDetails({ entry }: { entry: NamedEntry }): ReactNode {
  const code = (value: string | null | undefined): ReactNode => value && <code>{value}</code>;
  const facts: Record<string, ReactNode> = {
    Outcome: <Outcome outcome={entry.outcome} />,
    "Error code": code(entry.errorCode),
    Action: entry.action,
    Target: entry.target,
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
