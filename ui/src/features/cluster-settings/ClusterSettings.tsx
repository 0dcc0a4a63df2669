import { useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { refreshClusters, registrationQuery, removeCluster } from "@/api/clusters";
import { statusQuery } from "@/api/status";
import { Loaded } from "@/components/Loaded";
import { Page, Panel, PanelRow } from "@/components/Page";
import { ChangeButton } from "@/features/changes/ChangeButton";
import { useCluster } from "@/features/cluster/clusterContext";
import { Declaration } from "@/features/declared/Declaration";
import { retirementOf } from "@/features/declared/standing";
import { Allowed } from "@/features/permissions/Allowed";
import { useMayEdit } from "@/features/permissions/usePermissions";
import { useTitle } from "@/features/shell/useTitle";
import { BrokerList } from "./BrokerList";
import { ConnectionForm } from "./ConnectionForm";
import { ConnectionSummary } from "./ConnectionSummary";

const FILE_CHECK_MS = 15_000;

export function ClusterSettings(): ReactNode {
  const summary = useCluster();
  const { id, name, declared } = summary;
  useTitle("Settings", name);
  const mayEdit = useMayEdit();
  const file = useQuery({ ...statusQuery(FILE_CHECK_MS), enabled: declared }).data?.clustersFile;
  // While a worker reads the file, the cluster would only come back.
  const removable = !declared || retirementOf(summary) !== undefined || (file != null && !file.readerId);
  const navigate = useNavigate();
  return (
    <Loaded query={useQuery(registrationQuery(id))} subject="the cluster's settings">
      {(cluster) => (
        <Page narrow>
          {cluster.declared && <Declaration declared={cluster.declared} file={file} />}
          {mayEdit ? <ConnectionForm cluster={cluster} /> : <ConnectionSummary cluster={cluster} />}
          <BrokerList cluster={cluster} />
          {removable && (
            <Allowed to="clusters.manage">
              <Panel>
                <PanelRow
                  title="Remove this cluster"
                  description="Brokerdeck forgets it, its history and its credentials. The brokers and their messages are untouched."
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
          )}
        </Page>
      )}
    </Loaded>
  );
}
