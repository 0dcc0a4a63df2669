import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { KeyRound, Plus, Server } from "lucide-react";
import type { ReactNode } from "react";
import { clustersQuery } from "@/api/clusters";
import { Blank } from "@/components/Blank";
import { Loaded } from "@/components/Loaded";
import { Page } from "@/components/Page";
import { ClustersFileBanner } from "@/features/declared/ClustersFileBanner";
import { useMaySomewhere } from "@/features/permissions/usePermissions";
import { ScreenHeader } from "@/features/shell/ScreenHeader";
import { useTitle } from "@/features/shell/useTitle";
import { ClusterTable } from "./ClusterTable";
import { DeepestQueues } from "./DeepestQueues";
import { Incidents } from "./Incidents";

function NoClusters(): ReactNode {
  const may = useMaySomewhere();
  if (!may("cluster.read")) {
    return (
      <Blank icon={KeyRound} title="You are signed in, but have no access yet">
        Ask an administrator to give you a role. Your clusters will then appear here by themselves.
      </Blank>
    );
  }
  if (!may("clusters.manage")) {
    return (
      <Blank icon={Server} title="No clusters to show">
        Your roles reach no cluster so far. Ask an administrator to add one, or to give you access to more.
      </Blank>
    );
  }
  return (
    <Blank
      icon={Server}
      title="Add your first cluster"
      action={
        <Button component={Link} to="/register" variant="filled" size="sm" leftSection={<Plus size={15} />}>
          Add a cluster
        </Button>
      }
    >
      Give Brokerdeck the console URL of one broker. It finds the others, and lists every queue on them,
      deepest first. Nothing is installed on the brokers.
    </Blank>
  );
}

export function Overview(): ReactNode {
  useTitle("Overview");
  return (
    <>
      <ScreenHeader title="Overview" />
      <ClustersFileBanner />
      <Loaded query={useQuery(clustersQuery)} subject="the clusters">
        {(clusters) =>
          clusters.length === 0 ? (
            <NoClusters />
          ) : (
            <Page>
              <Incidents clusters={clusters} />
              <DeepestQueues clusters={clusters} />
              <ClusterTable clusters={clusters} />
            </Page>
          )
        }
      </Loaded>
    </>
  );
}
