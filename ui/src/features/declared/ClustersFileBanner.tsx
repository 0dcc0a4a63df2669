import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { statusQuery } from "@/api/status";
import { Notice } from "@/components/Notice";
import { useMayEverywhere } from "@/features/permissions/usePermissions";
import { LinkButton } from "@/features/shell/LinkButton";
import classes from "./Declared.module.css";

const CHECK_MS = 15_000;

/** Shows only while the clusters file is invalid. Its faults may name any cluster, so not everyone is told. */
export function ClustersFileBanner(): ReactNode {
  const enabled = useMayEverywhere()("cluster.read");
  const fault = useQuery({ ...statusQuery(CHECK_MS), enabled }).data?.clustersFile?.fault;
  if (!enabled || !fault) return null;
  return (
    <div className={classes.banner}>
      <Notice
        tone="warning"
        title="The clusters file is invalid, so changes to it are not applied"
        action={<LinkButton to="/status">Open Status</LinkButton>}
      >
        {fault.detail}
      </Notice>
    </div>
  );
}
