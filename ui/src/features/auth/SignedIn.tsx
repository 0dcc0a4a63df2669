import { useQuery } from "@tanstack/react-query";
import { lazy, type ReactNode, Suspense } from "react";
import { principalQuery } from "@/api/access";
import { Failure } from "@/components/Failure";
import { Shell } from "@/features/shell/Shell";

const SignIn = lazy(async () => ({ default: (await import("./SignIn")).SignIn }));

/** Signing in happens at whatever URL was asked for, so a link from a page or a chat still leads there. */
export function SignedIn({ children }: { children: ReactNode }): ReactNode {
  const { data: principal, failureReason: error } = useQuery(principalQuery);
  if (principal) return <Shell username={principal.username}>{children}</Shell>;
  if (principal === null)
    return (
      <Suspense>
        <SignIn />
      </Suspense>
    );
  return (
    <main>{error && <Failure subject="Brokerdeck" error={error} onRetry={() => location.reload()} />}</main>
  );
}
