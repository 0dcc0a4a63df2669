import type { ReactNode } from "react";
import { Notice } from "@/components/Notice";

const PARAMETER = "signInError";

const FAILURES = new Map([
  [
    "expired",
    ["That sign-in has expired.", "It took too long, or began in another tab or browser. Try again."],
  ],
  [
    "denied",
    ["The sign-in was cancelled or refused.", "If you did not cancel it, ask for access at your provider."],
  ],
  ["disabled", ["Your account is disabled.", "A Brokerdeck administrator can enable it."]],
  [
    "provider",
    ["Single sign-on did not work.", "Try again, or use a password. The server's log has the cause."],
  ],
]);

/** Takes the server's word on a failed sign-in out of a path, so that the next attempt does not return to it. */
export function splitFailure(path: string): { failure: string | null; next: string } {
  const url = new URL(path, location.origin);
  const failure = url.searchParams.get(PARAMETER);
  url.searchParams.delete(PARAMETER);
  return { failure, next: url.pathname + url.search + url.hash };
}

export function SingleSignOnFailure({ code }: { code: string | null }): ReactNode {
  const [title, advice] = FAILURES.get(code ?? "") ?? [];
  return (
    title && (
      <Notice tone="critical" title={title} announce>
        <p>{advice}</p>
      </Notice>
    )
  );
}
