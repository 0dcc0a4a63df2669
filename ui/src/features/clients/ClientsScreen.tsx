import type { ReactNode } from "react";

export function ClientsScreen(): ReactNode {
  return null;
}
