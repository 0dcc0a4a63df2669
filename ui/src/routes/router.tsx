import { createRoute, createRouter, lazyRouteComponent } from "@tanstack/react-router";
import { readAccessView } from "@/features/access/accessView";
import { readAuditView } from "@/features/audit/auditView";
import { readSettingsView } from "@/features/settings/settingsView";
import { Crash } from "@/features/shell/Crash";
import { NotFound } from "@/features/shell/NotFound";
import { alertRoutes } from "./alerts";
import { clusterRoutes } from "./cluster";
import { rootRoute } from "./root";
import { parseSearch, type RawSearch, readChoice, stringifySearch } from "./searchParams";

const getParentRoute = () => rootRoute;

const routeTree = rootRoute.addChildren([
  createRoute({
    getParentRoute,
    path: "/",
    component: lazyRouteComponent(() => import("@/features/overview/Overview"), "Overview"),
  }),
  createRoute({
    getParentRoute,
    path: "register",
    // The step is in the URL so that the browser's Back returns to the form, with what was typed.
    validateSearch: (search: RawSearch): { step?: "confirm" } => ({
      step: readChoice(search.step, ["confirm"] as const),
    }),
    component: lazyRouteComponent(() => import("@/features/register/RegisterScreen"), "RegisterScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "settings",
    validateSearch: readSettingsView,
    component: lazyRouteComponent(() => import("@/features/settings/SettingsScreen"), "SettingsScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "status",
    component: lazyRouteComponent(() => import("@/features/status/StatusScreen"), "StatusScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "audit",
    validateSearch: readAuditView,
    component: lazyRouteComponent(() => import("@/features/audit/AuditScreen"), "AuditScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "access",
    validateSearch: readAccessView,
    component: lazyRouteComponent(() => import("@/features/access/AccessScreen"), "AccessScreen"),
  }),
  alertRoutes,
  clusterRoutes,
]);

export const router = createRouter({
  routeTree,
  parseSearch,
  stringifySearch,
  defaultPreload: "intent",
  notFoundMode: "root",
  defaultNotFoundComponent: () => <NotFound />,
  defaultErrorComponent: Crash,
});

declare module "@tanstack/react-router" {
  interface Register {
    router: typeof router;
  }
}
