import type { ReactNode } from "react";

export function FlowScreen(): ReactNode {
  return null;
}
