import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { readAlertView } from "@/features/alerts/alertView";
import { rootRoute } from "./root";

const alertsRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: "alerts",
  validateSearch: readAlertView,
  component: lazyRouteComponent(() => import("@/features/alerts/AlertsFrame"), "AlertsFrame"),
});

const getParentRoute = () => alertsRoute;

export const alertRoutes = alertsRoute.addChildren([
  createRoute({
    getParentRoute,
    path: "/",
    component: lazyRouteComponent(() => import("@/features/alerts/open/OpenScreen"), "OpenScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "rules",
    component: lazyRouteComponent(() => import("@/features/alerts/rules/RulesScreen"), "RulesScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "silences",
    component: lazyRouteComponent(
      () => import("@/features/alerts/silences/SilencesScreen"),
      "SilencesScreen",
    ),
  }),
  createRoute({
    getParentRoute,
    path: "history",
    component: lazyRouteComponent(() => import("@/features/alerts/history/HistoryScreen"), "HistoryScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "channels",
    component: lazyRouteComponent(
      () => import("@/features/alerts/channels/ChannelsScreen"),
      "ChannelsScreen",
    ),
  }),
]);
