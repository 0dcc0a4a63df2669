import type { ReactNode } from "react";
import { hasStatus, isFeatureOff } from "@/api/client";
import { Failure } from "./Failure";
import { Loading } from "./Loading";

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch(): unknown };
  /** Completes "Could not load …". */
  subject: string;
  children(data: Data): ReactNode;
}

/**
 * Renders a query's data, or its loading or failed state. When a refresh fails the last data stays,
 * and the shell flags it as outdated, unless the server says that it is gone or no longer ours to see.
 */
export function Loaded<Data>({ query, subject, children }: LoadedProps<Data>): ReactNode {
  const { data, error } = query;
  if (error && (data === undefined || isWithdrawn(error))) {
    return <Failure subject={subject} error={error} onRetry={() => query.refetch()} />;
  }
  return data === undefined ? <Loading subject={subject} /> : children(data);
}

export function isWithdrawn(error: unknown): boolean {
  return hasStatus(error, 403) || hasStatus(error, 404) || isFeatureOff(error);
}
