import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { Plus, Server } from "lucide-react";
import type { ReactNode } from "react";
import { clustersQuery } from "@/api/clusters";
import { Blank } from "@/components/Blank";
import { Loaded } from "@/components/Loaded";
import { Page } from "@/components/Page";
import { ScreenHeader } from "@/features/shell/ScreenHeader";
import { useTitle } from "@/features/shell/useTitle";
import { ClusterTable } from "./ClusterTable";
import { DeepestQueues } from "./DeepestQueues";
import { Problems } from "./Problems";

function FirstRun(): ReactNode {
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
      <Loaded query={useQuery(clustersQuery)} subject="the clusters">
        {(clusters) =>
          clusters.length === 0 ? (
            <FirstRun />
          ) : (
            <Page>
              <Problems clusters={clusters} />
              <DeepestQueues clusters={clusters} />
              <ClusterTable clusters={clusters} />
            </Page>
          )
        }
      </Loaded>
    </>
  );
}
