import { Stack } from "@mantine/core";
import type { ReactNode } from "react";
import type { Alert } from "@/api/schema.gen";
import { DialogActions } from "@/components/DialogActions";
import { FactList } from "@/components/Facts";
import { SEVERITIES } from "@/features/findings/Headline";
import { LinkButton } from "@/features/shell/LinkButton";
import { formatInstant } from "@/format/time";
import { evidenceLocation } from "../evidence";
import { whyEnded } from "./columns";

export function EndedAlert({ alert }: { alert: Alert }): ReactNode {
  const { acknowledgement, silence, firedAt, notifiedAt, resolvedAt, ending } = alert;
  const isGone = ending === "queueDeleted" || ending === "nodeRemoved" || ending === "clusterRemoved";
  return (
    <Stack style={{ overflowWrap: "anywhere" }}>
      <p>{alert.summary}</p>
      <FactList
        facts={{
          "Why it ended": whyEnded(alert),
          Rule: alert.ruleName,
          Cluster: alert.clusterName,
          Severity: SEVERITIES[alert.severity],
          "First seen": formatInstant(alert.since),
          Fired: firedAt && formatInstant(firedAt),
          "First notified": notifiedAt ? formatInstant(notifiedAt) : "Never",
          Ended: resolvedAt && formatInstant(resolvedAt),
          Acknowledged:
            acknowledgement &&
            `By ${acknowledgement.by}${acknowledgement.note ? `: ${acknowledgement.note}` : ""}`,
          Silenced: silence && `By ${silence.by}: ${silence.reason}`,
        }}
      />
      {!isGone && (
        <DialogActions>
          <LinkButton {...evidenceLocation(alert)}>See how it is now</LinkButton>
        </DialogActions>
      )}
    </Stack>
  );
}
