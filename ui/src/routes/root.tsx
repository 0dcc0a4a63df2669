import { createRootRoute, Outlet } from "@tanstack/react-router";
import { SignedIn } from "@/features/auth/SignedIn";

export const rootRoute = createRootRoute({
  component: () => (
    <SignedIn>
      <Outlet />
    </SignedIn>
  ),
});
