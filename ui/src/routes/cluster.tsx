import { createRoute, lazyRouteComponent, Outlet, redirect } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { QueueKey } from "@/api/schema.gen";
import { CapabilitiesScreen } from "@/features/capabilities/CapabilitiesScreen";
import { ClusterFrame } from "@/features/cluster/ClusterFrame";
import { QueueScreen } from "@/features/queue-detail/QueueScreen";
import { QueuesScreen } from "@/features/queues/QueuesScreen";
import { type QueueView, ROUTING_TYPES, readQueueView } from "@/features/queues/queueView";
import { TopologyScreen } from "@/features/topology/TopologyScreen";
import { rootRoute } from "./root";
import { type RawSearch, readChoice, readText } from "./searchParams";

const clusterRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: "clusters/$clusterId",
  component: function Cluster(): ReactNode {
    return (
      <ClusterFrame clusterId={clusterRoute.useParams().clusterId}>
        <Outlet />
      </ClusterFrame>
    );
  },
});

const getParentRoute = () => clusterRoute;

const indexRoute = createRoute({
  getParentRoute,
  path: "/",
  beforeLoad: ({ params }) => {
    throw redirect({ to: "/clusters/$clusterId/queues", params, replace: true });
  },
});

const queuesRoute = createRoute({
  getParentRoute,
  path: "queues",
  validateSearch: readQueueView,
  component: function Queues(): ReactNode {
    const navigate = queuesRoute.useNavigate();
    return (
      <QueuesScreen
        view={queuesRoute.useSearch()}
        onChange={(change) =>
          navigate({ search: (view: QueueView) => ({ ...view, ...change }), replace: true })
        }
      />
    );
  },
});

const queueRoute = createRoute({
  getParentRoute,
  path: "queues/detail",
  // A link that is written by hand needs only the name, for the usual kind of queue.
  validateSearch: (search: RawSearch): QueueKey => ({
    name: readText(search.name) ?? "",
    address: readText(search.address) ?? readText(search.name) ?? "",
    routingType: readChoice(search.routingType, ROUTING_TYPES) ?? "ANYCAST",
  }),
  component: function Queue(): ReactNode {
    return <QueueScreen queue={queueRoute.useSearch()} />;
  },
});

const topologyRoute = createRoute({
  getParentRoute,
  path: "topology",
  validateSearch: (search: RawSearch): { node?: string } => ({ node: readText(search.node) }),
  component: function Topology(): ReactNode {
    const navigate = topologyRoute.useNavigate();
    return (
      <TopologyScreen
        nodeId={topologyRoute.useSearch().node}
        onSelect={(node) => navigate({ search: { node }, replace: true })}
      />
    );
  },
});

export const clusterRoutes = clusterRoute.addChildren([
  indexRoute,
  queuesRoute,
  queueRoute,
  topologyRoute,
  createRoute({ getParentRoute, path: "capabilities", component: CapabilitiesScreen }),
  createRoute({
    getParentRoute,
    path: "settings",
    component: lazyRouteComponent(
      () => import("@/features/cluster-settings/ClusterSettings"),
      "ClusterSettings",
    ),
  }),
]);
