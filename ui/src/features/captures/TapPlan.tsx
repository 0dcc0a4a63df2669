import type { ReactNode } from "react";
import type { CapturePlan, PlannedNode, TapBudget } from "@/api/schema.gen";
import { Disclosure } from "@/components/Disclosure";
import { FaultNotice } from "@/components/Failure";
import { Notices, Warnings } from "@/components/Notice";
import { Panel, PanelRow } from "@/components/Page";
import { Status } from "@/components/Status";
import { countOf, formatBytes } from "@/format/numbers";
import { BLIND_SPOTS, BlindSpots } from "./BlindSpots";
import classes from "./Captures.module.css";

function Budget({
  budget: { limitBytes, usedBytes },
  wanted,
}: {
  budget: TapBudget;
  wanted: number;
}): ReactNode {
  const width = (bytes: number): string => `${(100 * bytes) / Math.max(limitBytes, 1)}%`;
  return (
    <>
      <div className={classes.budget} aria-hidden="true">
        <span style={{ width: width(usedBytes) }} />
        <span style={{ width: width(wanted) }} />
      </div>
      <p className={classes.quiet}>
        Up to {formatBytes(wanted)} of the {formatBytes(limitBytes)} that taps may use here.
        {usedBytes > 0 && ` Others have ${formatBytes(usedBytes)}.`}
      </p>
    </>
  );
}

function Node({
  node: { nodeName, addresses, budget, fault },
  ringBytes,
}: {
  node: PlannedNode;
  ringBytes: number;
}): ReactNode {
  if (fault) {
    return (
      <PanelRow title={nodeName} detail={<FaultNotice fault={fault} />}>
        <Status tone="warning">Tapped once it answers</Status>
      </PanelRow>
    );
  }
  return (
    <PanelRow
      title={nodeName}
      description={addresses.join(", ") || "No address matches yet. One that appears is tapped."}
      detail={
        budget && addresses.length > 0 && <Budget budget={budget} wanted={addresses.length * ringBytes} />
      }
    >
      {countOf(addresses.length, "tap")}
    </PanelRow>
  );
}

/** The taps that a dry run would put on each node. */
export function TapPlan({
  plan: { nodes, definition, warnings, blindSpots },
}: {
  plan: CapturePlan;
}): ReactNode {
  return (
    <Notices>
      <Panel>
        {nodes.map((node) => (
          <Node key={node.node} node={node} ringBytes={definition.ringBytes} />
        ))}
      </Panel>
      <Warnings warnings={warnings} />
      <Disclosure title={BLIND_SPOTS}>
        <BlindSpots spots={blindSpots} />
      </Disclosure>
    </Notices>
  );
}
