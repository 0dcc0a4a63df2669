import { Stack } from "@mantine/core";
import type { ReactNode } from "react";
import type { Run } from "@/api/schema.gen";
import { Remedy } from "@/components/Failure";
import { Notice } from "@/components/Notice";
import { Panel, PanelBody } from "@/components/Page";
import { StatusOf } from "@/components/Status";
import { Leftovers } from "@/features/changes/NodeResults";
import { RunBar, RunLegend } from "./RunBar";
import classes from "./Runs.module.css";
import { HALT_TITLES, lookOf } from "./wording";

export function RunStatus({ run }: { run: Run }): ReactNode {
  return <StatusOf look={lookOf(run)} />;
}

/** How far a run has come, and why it has come no further. */
export function RunProgress({ run }: { run: Run }): ReactNode {
  const reasons = [...new Set(run.halts.map(({ reason }) => reason))];
  return (
    <Stack gap={10}>
      <Panel>
        <PanelBody>
          <div className={classes.summary}>
            <p>{run.summary}</p>
            {/* The counts change too often to be spoken. */}
            <span role="status">
              <RunStatus run={run} />
            </span>
          </div>
          <RunBar run={run} />
          <RunLegend run={run} />
        </PanelBody>
      </Panel>
      {reasons.map((reason) => (
        <Notice
          key={reason}
          tone={reason === "notArrived" ? "critical" : "warning"}
          title={HALT_TITLES[reason]}
        >
          {run.halts.map((halt) => halt.reason === reason && <p key={halt.detail}>{halt.detail}</p>)}
        </Notice>
      ))}
      {run.fault && (
        <Notice
          tone="warning"
          title={
            run.state === "waiting"
              ? "It waits for a node, and will go on by itself"
              : "A node did not answer"
          }
        >
          <p>{run.fault.detail}</p>
          <Remedy fault={run.fault} />
        </Notice>
      )}
      {run.omissions.map((omission) => (
        <Notice key={omission} tone="warning" title={omission} />
      ))}
      <Leftovers left={run.left} label="Left" />
    </Stack>
  );
}
