import { createRoute, createRouter, lazyRouteComponent } from "@tanstack/react-router";
import { Overview } from "@/features/overview/Overview";
import { Crash } from "@/features/shell/Crash";
import { NotFound } from "@/features/shell/NotFound";
import { clusterRoutes } from "./cluster";
import { rootRoute } from "./root";
import { parseSearch, stringifySearch } from "./searchParams";

const getParentRoute = () => rootRoute;

const routeTree = rootRoute.addChildren([
  createRoute({ getParentRoute, path: "/", component: Overview }),
  createRoute({
    getParentRoute,
    path: "register",
    component: lazyRouteComponent(() => import("@/features/register/RegisterScreen"), "RegisterScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "settings",
    component: lazyRouteComponent(() => import("@/features/settings/SettingsScreen"), "SettingsScreen"),
  }),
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
