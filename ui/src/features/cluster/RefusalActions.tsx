import { Button, Group, Stack } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { refreshClusters, retryCluster } from "@/api/clusters";
import { ErrorNotice } from "@/components/Failure";
import { useMay } from "@/features/permissions/usePermissions";
import { LinkButton } from "@/features/shell/LinkButton";
import { useCluster } from "./clusterContext";

/** Polling stops at a refusal so as not to lock the account, and waits for one of these. */
export function RefusalActions(): ReactNode {
  const { id: clusterId, declared } = useCluster();
  const retry = useMutation({
    mutationFn: () => retryCluster(clusterId).apply(),
    onSuccess: refreshClusters,
  });
  if (!useMay()("clusters.manage")) {
    return (
      <p>
        Retrying or editing the credentials needs the permission <code>clusters.manage</code>.
      </p>
    );
  }
  return (
    <Stack gap={8}>
      <Group gap={8}>
        <Button variant="filled" loading={retry.isPending} onClick={() => retry.mutate()}>
          Retry
        </Button>
        <LinkButton to="/clusters/$clusterId/settings" params={{ clusterId }}>
          {declared ? "See the declaration" : "Edit credentials"}
        </LinkButton>
      </Group>
      <ErrorNotice error={retry.error} />
    </Stack>
  );
}
