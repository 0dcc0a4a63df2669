import { useQuery } from "@tanstack/react-query";
import { topologyQuery } from "@/api/clusters";
import { useCluster } from "./clusterContext";
import { type NodeTarget, nodeTargets } from "./nodeTargets";

export function useNodeTargets(): NodeTarget[] {
  const { id, coverage } = useCluster();
  const topology = useQuery(topologyQuery(id)).data;
  // The summary names every node at once. Only a split brain's sides wait for the topology.
  return nodeTargets(topology?.nodes ?? coverage.nodes.map((node) => ({ ...node, brokers: [] })));
}
