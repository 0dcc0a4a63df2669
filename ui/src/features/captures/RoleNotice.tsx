import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { capturesQuery } from "@/api/captures";
import { Notice } from "@/components/Notice";
import { useCluster } from "@/features/cluster/clusterContext";
import { useMayEverywhere } from "@/features/permissions/usePermissions";
import { LinkButton } from "@/features/shell/LinkButton";

/** Says that no broker role may read taps yet, or that too many users have the one that may. */
export function RoleNotice({ onlyIfMissing }: { onlyIfMissing?: boolean }): ReactNode {
  const list = useQuery(capturesQuery(useCluster().id)).data;
  const maySet = useMayEverywhere()("settings.manage");
  const action = maySet && (
    <LinkButton to="/settings" hash="capture.broker-role">
      Open Settings
    </LinkButton>
  );
  if (!list) return null;
  if (list.brokerRole)
    return (
      list.warning &&
      !onlyIfMissing && (
        <Notice tone="warning" title="Other broker users may read the copies" action={action}>
          <p>{list.warning}</p>
        </Notice>
      )
    );
  return (
    <Notice tone="warning" title="Nothing can be tapped until a broker role is named" action={action}>
      <p>
        {maySet ? "Set" : "Ask an administrator to set"} <code>capture.broker-role</code> to a role that
        Brokerdeck's broker user has. Whoever has it can read the copies.
      </p>
    </Notice>
  );
}
