import type { ReactNode } from "react";
import type { Coverage } from "@/api/schema.gen";
import { Notice } from "@/components/Notice";
import { useCluster } from "@/features/cluster/clusterContext";
import { RefusalActions } from "@/features/cluster/RefusalActions";
import { LinkButton } from "@/features/shell/LinkButton";
import { staleCause } from "./staleCause";

/** Says why figures are stale and leads to the cure, or is nothing. */
export function StaleNotice({ coverage }: { coverage: Coverage }): ReactNode {
  const clusterId = useCluster().id;
  const cause = staleCause(coverage);
  if (!cause) return null;
  const topology = {
    to: "/clusters/$clusterId/topology",
    params: { clusterId },
    search: { node: cause.nodeId },
  } as const;
  const action = cause.refused ? <RefusalActions /> : <LinkButton {...topology}>Open the node</LinkButton>;
  return (
    <Notice tone="warning" title={cause.title} action={action}>
      <p>
        {cause.reason}
        {cause.refused && " Polling has stopped until you retry."}
      </p>
    </Notice>
  );
}
