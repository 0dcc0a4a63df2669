import { Button } from "@mantine/core";
import { Bell, Gauge, TimerOff } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { AlertMetric, Expectation } from "@/api/schema.gen";
import { ActionMenu } from "@/components/ActionMenu";
import { RuleDialog } from "@/features/alerts/rules/RuleDialog";
import { useCluster } from "@/features/cluster/clusterContext";
import { proposeRule } from "./proposals";

/** Starts a rule on this expectation's figures. */
export function AlertMenu({ expectation }: { expectation: Expectation }): ReactNode {
  const { id } = useCluster();
  const [metric, setMetric] = useState<AlertMetric>();
  return (
    <>
      <ActionMenu
        actions={[
          { label: "On timeouts", icon: TimerOff, run: () => setMetric("timeoutPercent") },
          { label: "On latency", icon: Gauge, run: () => setMetric("replyLatency") },
        ]}
      >
        <Button leftSection={<Bell size={14} />}>New alert</Button>
      </ActionMenu>
      {metric && (
        <RuleDialog proposal={proposeRule(id, expectation, metric)} onClose={() => setMetric(undefined)} />
      )}
    </>
  );
}
