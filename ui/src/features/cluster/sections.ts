import { Layers, Network, Settings2, ShieldCheck } from "lucide-react";

/** The screens of a cluster, for its tabs and for the command palette. */
export const CLUSTER_SECTIONS = [
  { label: "Queues", to: "/clusters/$clusterId/queues", icon: Layers },
  { label: "Topology", to: "/clusters/$clusterId/topology", icon: Network },
  { label: "Capabilities", to: "/clusters/$clusterId/capabilities", icon: ShieldCheck },
  { label: "Settings", to: "/clusters/$clusterId/settings", icon: Settings2 },
] as const;
