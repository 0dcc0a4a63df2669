import { createRoute, lazyRouteComponent, Outlet, redirect } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { keyOf } from "@/api/queues";
import type { QueueKey } from "@/api/schema.gen";
import { readCaptureView } from "@/features/captures/captureView";
import { readClientListView } from "@/features/client-lists/listView";
import { readClientView } from "@/features/clients/clientView";
import { ClusterFrame } from "@/features/cluster/ClusterFrame";
import { readDeadLetterView } from "@/features/dead-letters/deadLetterView";
import { readEventView } from "@/features/events/eventView";
import { readFindingView } from "@/features/findings/findingView";
import { readFlowView } from "@/features/flow/flowView";
import { readListView } from "@/features/live-list/listView";
import { readMessageView } from "@/features/messages/messageView";
import { QueuesScreen } from "@/features/queues/QueuesScreen";
import { type QueueView, ROUTING_TYPES, readQueueView } from "@/features/queues/queueView";
import { type GateView, readGateView } from "@/features/restart-gate/gateView";
import { readSearchView } from "@/features/search/searchView";
import { readTraceView } from "@/features/tracing/traceView";
import { rootRoute } from "./root";
import { type RawSearch, readChoice, readText } from "./searchParams";

const QueueFrame = lazyRouteComponent(() => import("@/features/queue-detail/QueueFrame"), "QueueFrame");
const QueueScreen = lazyRouteComponent(() => import("@/features/queue-detail/QueueScreen"), "QueueScreen");
const TopologyScreen = lazyRouteComponent(
  () => import("@/features/topology/TopologyScreen"),
  "TopologyScreen",
);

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
  loader: () => QueueFrame.preload?.(),
  component: function Queue(): ReactNode {
    return (
      <QueueFrame queue={keyOf(queueRoute.useSearch())}>
        <Outlet />
      </QueueFrame>
    );
  },
});

const queueOverviewRoute = createRoute({
  getParentRoute: () => queueRoute,
  path: "/",
  loader: () => QueueScreen.preload?.(),
  component: function QueueOverview(): ReactNode {
    return <QueueScreen queue={keyOf(queueRoute.useSearch())} />;
  },
});

const messagesRoute = createRoute({
  getParentRoute: () => queueRoute,
  path: "messages",
  validateSearch: readMessageView,
  component: lazyRouteComponent(() => import("@/features/messages/MessagesScreen"), "MessagesScreen"),
});

const topologyRoute = createRoute({
  getParentRoute,
  path: "topology",
  validateSearch: (search: RawSearch): GateView & { node?: string } => ({
    node: readText(search.node),
    ...readGateView(search),
  }),
  loader: () => TopologyScreen.preload?.(),
  component: function Topology(): ReactNode {
    const navigate = topologyRoute.useNavigate();
    return (
      <TopologyScreen
        nodeId={topologyRoute.useSearch().node}
        onSelect={(node) => navigate({ search: (view: object) => ({ ...view, node }), replace: true })}
      />
    );
  },
});

const clientsRoute = createRoute({
  getParentRoute,
  path: "clients",
  component: lazyRouteComponent(() => import("@/features/clients/ClientsFrame"), "ClientsFrame"),
});

export const clusterRoutes = clusterRoute.addChildren([
  indexRoute,
  queuesRoute,
  queueRoute.addChildren([queueOverviewRoute, messagesRoute]),
  createRoute({
    getParentRoute,
    path: "findings",
    validateSearch: readFindingView,
    component: lazyRouteComponent(() => import("@/features/findings/FindingsScreen"), "FindingsScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "dead-letters",
    validateSearch: readDeadLetterView,
    component: lazyRouteComponent(
      () => import("@/features/dead-letters/DeadLettersScreen"),
      "DeadLettersScreen",
    ),
  }),
  createRoute({
    getParentRoute,
    path: "runs",
    component: lazyRouteComponent(() => import("@/features/runs/RunsScreen"), "RunsScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "runs/$runId",
    component: lazyRouteComponent(() => import("@/features/runs/RunScreen"), "RunScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "trash",
    component: lazyRouteComponent(() => import("@/features/trash/TrashScreen"), "TrashScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "trash/$trashId",
    validateSearch: readMessageView,
    component: lazyRouteComponent(() => import("@/features/trash/TrashEntryScreen"), "TrashEntryScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "addresses",
    validateSearch: readListView,
    component: lazyRouteComponent(() => import("@/features/routing/AddressesScreen"), "AddressesScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "diverts",
    validateSearch: readListView,
    component: lazyRouteComponent(() => import("@/features/routing/DivertsScreen"), "DivertsScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "flow",
    validateSearch: readFlowView,
    component: lazyRouteComponent(() => import("@/features/flow/FlowScreen"), "FlowScreen"),
  }),
  clientsRoute.addChildren([
    createRoute({
      getParentRoute: () => clientsRoute,
      path: "/",
      validateSearch: readClientView,
      component: lazyRouteComponent(() => import("@/features/clients/ClientsScreen"), "ClientsScreen"),
    }),
    createRoute({
      getParentRoute: () => clientsRoute,
      path: "$list",
      validateSearch: readClientListView,
      component: lazyRouteComponent(
        () => import("@/features/client-lists/ClientListScreen"),
        "ClientListScreen",
      ),
    }),
  ]),
  createRoute({
    getParentRoute,
    path: "events",
    validateSearch: readEventView,
    component: lazyRouteComponent(() => import("@/features/events/EventsScreen"), "EventsScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "search",
    validateSearch: readSearchView,
    component: lazyRouteComponent(() => import("@/features/search/SearchScreen"), "SearchScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "captures",
    validateSearch: readCaptureView,
    component: lazyRouteComponent(() => import("@/features/captures/CapturesScreen"), "CapturesScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "captures/$captureId",
    validateSearch: readCaptureView,
    component: lazyRouteComponent(() => import("@/features/captures/CaptureScreen"), "CaptureScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "tracing",
    validateSearch: readTraceView,
    component: lazyRouteComponent(() => import("@/features/tracing/TracingScreen"), "TracingScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "tracing/$expectationId",
    validateSearch: readTraceView,
    component: lazyRouteComponent(() => import("@/features/tracing/ExpectationScreen"), "ExpectationScreen"),
  }),
  topologyRoute,
  createRoute({
    getParentRoute,
    path: "capabilities",
    component: lazyRouteComponent(
      () => import("@/features/capabilities/CapabilitiesScreen"),
      "CapabilitiesScreen",
    ),
  }),
  createRoute({
    getParentRoute,
    path: "settings",
    component: lazyRouteComponent(
      () => import("@/features/cluster-settings/ClusterSettings"),
      "ClusterSettings",
    ),
  }),
]);
