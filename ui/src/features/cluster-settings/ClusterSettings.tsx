import { useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { refreshClusters, registrationQuery, removeCluster } from "@/api/clusters";
import { Loaded } from "@/components/Loaded";
import { Page, Panel, PanelRow } from "@/components/Page";
import { ChangeButton } from "@/features/changes/ChangeButton";
import { useCluster } from "@/features/cluster/clusterContext";
import { Allowed } from "@/features/permissions/Allowed";
import { useMay } from "@/features/permissions/usePermissions";
import { useTitle } from "@/features/shell/useTitle";
import { BrokerList } from "./BrokerList";
import { ConnectionForm } from "./ConnectionForm";
import { ConnectionSummary } from "./ConnectionSummary";

export function ClusterSettings(): ReactNode {
  const { id, name } = useCluster();
  useTitle("Settings", name);
  const mayEdit = useMay()("clusters.manage");
  const navigate = useNavigate();
  return (
    <Loaded query={useQuery(registrationQuery(id))} subject="the cluster's settings">
      {(cluster) => (
        <Page narrow>
          {mayEdit ? <ConnectionForm cluster={cluster} /> : <ConnectionSummary cluster={cluster} />}
          <BrokerList cluster={cluster} />
          <Allowed to="clusters.manage">
            <Panel>
              <PanelRow
                title="Remove this cluster"
                description="Brokerdeck forgets it and its credentials. The brokers and their messages are untouched."
              >
                <ChangeButton
                  verb="Remove"
                  subject={name}
                  change={removeCluster(id)}
                  onDone={() => navigate({ to: "/" }).then(refreshClusters)}
                />
              </PanelRow>
            </Panel>
          </Allowed>
        </Page>
      )}
    </Loaded>
  );
}
