import { Button } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { ListX, Mail, MailX, Network, Play, Plug } from "lucide-react";
import type { ReactNode } from "react";
import { queryClient } from "@/api/queryClient";
import { queueQuery } from "@/api/queues";
import type { Finding, Permission, QueueKey, RemedyAction } from "@/api/schema.gen";
import { ErrorNotice } from "@/components/Failure";
import { listLocation } from "@/features/client-lists/listView";
import { useCluster } from "@/features/cluster/clusterContext";
import { messagesLocation } from "@/features/messages/MessagesLink";
import { useMay } from "@/features/permissions/usePermissions";
import { setPendingAction } from "@/features/queue-lifecycle/pendingAction";
import { LinkButton } from "@/features/shell/LinkButton";
import { nodeLocation } from "./causeLocation";
import { useFindingDialogs } from "./FindingDialogs";
import classes from "./Findings.module.css";
import { findingsLocation } from "./findingView";

const NEEDS: Partial<Record<RemedyAction["kind"], [Permission, string]>> = {
  resumeQueue: ["queues.manage", "Resuming"],
  closeSession: ["clients.close", "Closing a session"],
  browseMessages: ["messages.read", "Browsing"],
};

/** Opens the queue's own dialog, since a finding names one node and the queue may be paused on several. */
function ResumeButton({ queue }: { queue: QueueKey }): ReactNode {
  const clusterId = useCluster().id;
  const read = useMutation({ mutationFn: () => queryClient.fetchQuery(queueQuery(clusterId, queue)) });
  const open = (): void =>
    read.mutate(undefined, { onSuccess: ({ queue }) => setPendingAction({ action: "resume", queue }) });
  return (
    <>
      <Button variant="filled" leftSection={<Play size={14} />} onClick={open}>
        Resume queue
      </Button>
      <ErrorNotice error={read.error} />
    </>
  );
}

/** What Brokerdeck can do about a finding, or the permission that it would take. */
export function RemedyButton({ finding }: { finding: Finding }): ReactNode {
  const clusterId = useCluster().id;
  const may = useMay();
  const { closeButton } = useFindingDialogs();
  const { queue, nodeId } = finding;
  const node = nodeId ?? undefined;
  const action = finding.remedy?.action;
  const need = action && NEEDS[action.kind];
  if (need && !may(need[0])) {
    return (
      <p className={classes.quiet}>
        {need[1]} needs <code>{need[0]}</code>.
      </p>
    );
  }
  switch (action?.kind) {
    case "resumeQueue":
      return queue && <ResumeButton queue={queue} />;
    case "closeSession": {
      const name = queue ? `a consumer of ${queue.name}` : "a consumer";
      return node && closeButton({ noun: "session", name, node, id: action.sessionId });
    }
    case "browseMessages":
      return (
        queue && (
          <LinkButton icon={Mail} {...messagesLocation(clusterId, queue, { node })}>
            Browse messages
          </LinkButton>
        )
      );
    case "openConsumers":
      return (
        <LinkButton icon={Plug} {...listLocation(clusterId, "consumers", { queue: queue?.name, node })}>
          Open consumers
        </LinkButton>
      );
    case "openDeadLetters":
      return (
        <LinkButton
          icon={MailX}
          to="/clusters/$clusterId/dead-letters"
          params={{ clusterId }}
          search={{ q: queue?.name }}
        >
          Open dead letters
        </LinkButton>
      );
    case "openTopology":
      return (
        <LinkButton icon={Network} {...nodeLocation(clusterId, node)}>
          Open topology
        </LinkButton>
      );
    case "openLosses":
      return (
        <LinkButton icon={ListX} {...findingsLocation(clusterId, { view: "losses" })}>
          Open the ledger
        </LinkButton>
      );
    default:
      return null;
  }
}
