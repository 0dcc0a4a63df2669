import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { statusQuery } from "@/api/status";
import { Loaded } from "@/components/Loaded";
import { Page } from "@/components/Page";
import { ScreenHeader } from "@/features/shell/ScreenHeader";
import { useTitle } from "@/features/shell/useTitle";
import { ClustersFileStatus } from "./ClustersFileStatus";
import { InForce } from "./InForce";
import { Ownership } from "./Ownership";
import { Processes } from "./Processes";

const REFRESH_MS = 5000;

export function StatusScreen(): ReactNode {
  useTitle("Status");
  return (
    <>
      <ScreenHeader title="Status" />
      <Loaded query={useQuery(statusQuery(REFRESH_MS))} subject="the status">
        {(status) => (
          <Page>
            {status.clustersFile && (
              <ClustersFileStatus file={status.clustersFile} workers={status.workers} />
            )}
            <Processes {...status} />
            <Ownership {...status} />
            <InForce {...status} />
          </Page>
        )}
      </Loaded>
    </>
  );
}
