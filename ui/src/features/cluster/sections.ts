import {
  Activity,
  Layers,
  MailX,
  Network,
  Plug,
  Settings2,
  ShieldCheck,
  Signpost,
  Split,
  Stethoscope,
  Workflow,
} from "lucide-react";

/** The screens of a cluster, for its tabs and for the command palette. */
export const CLUSTER_SECTIONS = [
  { label: "Queues", to: "/clusters/$clusterId/queues", icon: Layers },
  {
    label: "Findings",
    to: "/clusters/$clusterId/findings",
    icon: Stethoscope,
    keywords: "incidents diagnosis problems wrong risks lost messages ledger",
  },
  {
    label: "Dead letters",
    to: "/clusters/$clusterId/dead-letters",
    icon: MailX,
    keywords: "dlq retry replay",
  },
  {
    label: "Flow",
    to: "/clusters/$clusterId/flow",
    icon: Workflow,
    keywords: "graph paths rates",
  },
  { label: "Clients", to: "/clusters/$clusterId/clients", icon: Plug, keywords: "applications connected" },
  { label: "Events", to: "/clusters/$clusterId/events", icon: Activity, keywords: "notifications tail" },
  { label: "Addresses", to: "/clusters/$clusterId/addresses", icon: Signpost },
  { label: "Diverts", to: "/clusters/$clusterId/diverts", icon: Split },
  { label: "Topology", to: "/clusters/$clusterId/topology", icon: Network },
  { label: "Capabilities", to: "/clusters/$clusterId/capabilities", icon: ShieldCheck },
  { label: "Settings", to: "/clusters/$clusterId/settings", icon: Settings2 },
] as const;
