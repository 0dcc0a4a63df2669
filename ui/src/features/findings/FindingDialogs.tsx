import { Textarea } from "@mantine/core";
import { createContext, type ReactNode, use, useState } from "react";
import { refreshClusters } from "@/api/clusters";
import { acceptFinding, withdrawAcceptance } from "@/api/findings";
import type { Finding } from "@/api/schema.gen";
import { ConfirmChange } from "@/features/changes/ConfirmChange";
import { EditDialog } from "@/features/changes/EditDialog";
import { useClosing } from "@/features/client-lists/useClosing";
import { useCluster } from "@/features/cluster/clusterContext";

const MAX_REASON_CHARS = 500;

interface Openers {
  closeButton: ReturnType<typeof useClosing>["button"];
  /** Accepts it, or withdraws its acceptance. */
  reconsider(finding: Finding): void;
}

const OpenersContext = createContext<Openers | undefined>(undefined);

export function useFindingDialogs(): Openers {
  const openers = use(OpenersContext);
  if (!openers) throw new Error("useFindingDialogs is only for findings inside FindingDialogs.");
  return openers;
}

function AcceptanceDialog({ finding, onClose }: { finding: Finding; onClose(): void }): ReactNode {
  const clusterId = useCluster().id;
  const [reason, setReason] = useState("");
  if (finding.accepted) {
    return (
      <ConfirmChange
        title="Withdraw the acceptance?"
        change={withdrawAcceptance(clusterId, finding.id)}
        confirmLabel="Withdraw"
        onDone={refreshClusters}
        onClose={onClose}
      />
    );
  }
  return (
    <EditDialog
      title={finding.category === "risk" ? "Accept this risk" : "Accept this finding"}
      change={acceptFinding(clusterId, finding.id, reason)}
      confirmLabel="Accept"
      refresh={refreshClusters}
      onClose={onClose}
    >
      <p style={{ overflowWrap: "anywhere" }}>{finding.summary}</p>
      <Textarea
        label="Reason"
        description="It stays accepted, even if it ends and comes back, until someone withdraws that."
        required
        rows={3}
        maxLength={MAX_REASON_CHARS}
        data-autofocus
        value={reason}
        onChange={({ target }) => setReason(target.value)}
      />
    </EditDialog>
  );
}

/** Holds the dialogs of the findings inside it, since a remedy that works removes the finding that offered it. */
export function FindingDialogs({ children }: { children: ReactNode }): ReactNode {
  const closing = useClosing(refreshClusters);
  const [asked, setAsked] = useState<Finding>();
  return (
    <OpenersContext value={{ closeButton: closing.button, reconsider: setAsked }}>
      {children}
      {closing.dialog}
      {asked && <AcceptanceDialog finding={asked} onClose={() => setAsked(undefined)} />}
    </OpenersContext>
  );
}
