import { Button, Group, Stack } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { refreshClusters, registrationQuery, retryCluster } from "@/api/clusters";
import type { Broker, BrokerCondition, Cluster } from "@/api/schema.gen";
import { Ago } from "@/components/Ago";
import { ErrorNotice, Remedy } from "@/components/Failure";
import { Notice } from "@/components/Notice";
import { StatusIcon, Tag } from "@/components/Status";
import { coreDraftOf, isCoreSet } from "@/features/connection/connectionDraft";
import { Allowed } from "@/features/permissions/Allowed";
import { coreStateOf } from "./coreState";

const AWAIT_MS = 1500;

interface CoreLineProps {
  cluster: Cluster;
  broker: Broker;
  condition: BrokerCondition | undefined;
}

/** How the latest attempt to reach a broker over Core went. */
export function CoreLine({ cluster, broker, condition }: CoreLineProps): ReactNode {
  const { tone, text, fault, awaited } = coreStateOf(broker, cluster.core.transport, condition);
  useQuery({ ...registrationQuery(cluster.id), enabled: Boolean(awaited), refetchInterval: AWAIT_MS });
  const retry = useMutation({
    mutationFn: () => retryCluster(cluster.id).apply(),
    onSuccess: refreshClusters,
  });
  return (
    <Stack gap={8} mt={-4}>
      <Group gap={6} c="dimmed" wrap="nowrap">
        <StatusIcon tone={tone} size={13} />
        <span style={{ overflowWrap: "anywhere" }}>
          {text}
          {fault && broker.coreStatus && (
            <>
              , tried <Ago time={broker.coreStatus.checkedAt} />
            </>
          )}
        </span>
        {isCoreSet(coreDraftOf(broker.core)) && <Tag>own settings</Tag>}
      </Group>
      {fault && (
        <Notice
          tone={tone}
          title={fault.detail}
          action={
            <Allowed to="clusters.manage">
              <Button loading={retry.isPending} onClick={() => retry.mutate()}>
                Try again
              </Button>
            </Allowed>
          }
        >
          <Remedy fault={fault} />
        </Notice>
      )}
      <ErrorNotice error={retry.error} />
    </Stack>
  );
}
