import { Button, Group } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Pause, Play, Square } from "lucide-react";
import { type ReactNode, useState } from "react";
import { refreshClusters } from "@/api/clusters";
import { steerRun } from "@/api/runs";
import type { Run } from "@/api/schema.gen";
import { ErrorNotice } from "@/components/Failure";
import { ConfirmChange } from "@/features/changes/ConfirmChange";
import { useCluster } from "@/features/cluster/clusterContext";
import { useMay } from "@/features/permissions/usePermissions";
import { permissionFor } from "./wording";

/** A pause is at once, since it is the brake and can be taken back. A stop is for good, so it is confirmed. */
export function RunControls({ run }: { run: Run }): ReactNode {
  const clusterId = useCluster().id;
  const [stopping, setStopping] = useState(false);
  const isHeld = run.state === "paused" || run.state === "pausing";
  const steer = useMutation({
    mutationFn: () => steerRun(clusterId, run.id, isHeld ? "resume" : "pause").apply(),
    onSettled: refreshClusters,
  });
  if (!useMay()(permissionFor(run.kind)) || run.endedAt || run.state === "stopping") return null;
  const Icon = isHeld ? Play : Pause;
  return (
    <Group gap={8}>
      <ErrorNotice error={steer.error} />
      <Button leftSection={<Icon size={14} />} onClick={() => steer.isPending || steer.mutate()}>
        {isHeld ? "Resume" : "Pause"}
      </Button>
      <Button leftSection={<Square size={14} />} onClick={() => setStopping(true)}>
        Stop
      </Button>
      {stopping && (
        <ConfirmChange
          title="Stop this run?"
          change={steerRun(clusterId, run.id, "stop")}
          details={() => <p>What it has done stays done. It cannot be resumed.</p>}
          confirmLabel="Stop the run"
          destructive
          onDone={refreshClusters}
          onClose={() => setStopping(false)}
        />
      )}
    </Group>
  );
}
