import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { endSilence, refreshAlerts } from "@/api/alerts";
import { clustersQuery } from "@/api/clusters";
import { ConfirmChange } from "@/features/changes/ConfirmChange";
import { ClusterContext } from "@/features/cluster/clusterContext";
import { SilenceDialog } from "../silences/SilenceDialog";
import { AcknowledgeDialog } from "./AcknowledgeDialog";
import type { AlertGroup } from "./groups";

export interface AlertAction {
  kind: "acknowledge" | "takeBack" | "silence" | "silenceRule" | "endSilence";
  alerts: AlertGroup;
}

interface AlertActionDialogProps {
  action: AlertAction;
  onClose(): void;
}

function Chosen({ action: { kind, alerts }, onClose }: AlertActionDialogProps): ReactNode {
  const [alert] = alerts;
  if (kind === "acknowledge" || kind === "takeBack") {
    return <AcknowledgeDialog alerts={alerts} isUndo={kind === "takeBack"} onClose={onClose} />;
  }
  if (kind !== "endSilence")
    return <SilenceDialog from={{ alert, wholeRule: kind === "silenceRule" }} onClose={onClose} />;
  return (
    alert.silence && (
      <ConfirmChange
        title="End this silence?"
        change={endSilence(alert.silence.id)}
        confirmLabel="End silence"
        onDone={refreshAlerts}
        onClose={onClose}
      />
    )
  );
}

/** The dialog for an action, which names the alerts' cluster at its top. */
export function AlertActionDialog(props: AlertActionDialogProps): ReactNode {
  const cluster = useQuery(clustersQuery).data?.find(({ id }) => id === props.action.alerts[0].clusterId);
  return (
    // A silence that covers this alert may cover other clusters too.
    <ClusterContext value={props.action.kind === "endSilence" ? undefined : cluster}>
      <Chosen {...props} />
    </ClusterContext>
  );
}
