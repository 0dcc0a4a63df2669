import { CircleDashed, Radio, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Blank } from "@/components/Blank";
import { Loading } from "@/components/Loading";
import { useCluster } from "@/features/cluster/clusterContext";
import { Allowed } from "@/features/permissions/Allowed";
import { LinkButton } from "@/features/shell/LinkButton";
import { isComplete, type SearchRun } from "./verdict";

/** "Not found" and "not searched" are different answers. */
export function NoHits({ run }: { run: SearchRun }): ReactNode {
  const clusterId = useCluster().id;
  if (run.phase === "running") return <Loading subject="the hits" />;
  if (!isComplete(run)) {
    return (
      <Blank icon={CircleDashed} tone="warning" title="Not everything was searched">
        No hit so far, but the message may be in what was left out. The line above says what was covered.
      </Blank>
    );
  }
  const capture = (
    <Allowed to="captures.manage">
      <LinkButton
        icon={Radio}
        to="/clusters/$clusterId/captures"
        params={{ clusterId }}
        search={{ create: true }}
      >
        New capture
      </LinkButton>
    </Allowed>
  );
  return (
    <Blank icon={SearchX} title="Not found" action={capture}>
      All that you asked for was searched. A message that has been consumed is found only if it was captured.
    </Blank>
  );
}
