import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { findingsQuery } from "@/api/findings";
import type { FindingKind } from "@/api/schema.gen";
import { Lasting } from "@/components/Ago";
import { Notice } from "@/components/Notice";
import { useCluster } from "@/features/cluster/clusterContext";
import { findingsLocation } from "./findingView";

/** The topology has its own notices of these, in the same words. */
const ON_TOPOLOGY: FindingKind[] = [
  "splitBrain",
  "nodeDown",
  "nodeUnseen",
  "nodeStarting",
  "nodeGone",
  "brokerFault",
  "replicaOutOfSync",
];
const MOST = 3;

/** The worst of what else is wrong with a node, since its alerts link to the topology. */
export function NodeFindings({ nodeId }: { nodeId: string }): ReactNode {
  const clusterId = useCluster().id;
  const findings = useQuery(findingsQuery(clusterId)).data?.items ?? [];
  return findings
    .filter((finding) => finding.nodeId === nodeId && !ON_TOPOLOGY.includes(finding.kind))
    .filter(({ queue, accepted }) => !queue && !accepted)
    .slice(0, MOST)
    .map(({ id, severity, summary, since, stale }) => (
      <Notice key={id} tone={severity} title={summary}>
        <p>
          {stale ? "Stale, and known" : "Known"} <Lasting since={since} />.{" "}
          <Link {...findingsLocation(clusterId, { open: id })} style={{ textDecoration: "underline" }}>
            Evidence and fix
          </Link>
        </p>
      </Notice>
    ));
}
