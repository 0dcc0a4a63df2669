import type { ReactNode } from "react";
import type { Permission } from "@/api/schema.gen";
import { useMay } from "./usePermissions";

/** Leaves out a control that the server would refuse on this cluster. */
export function Allowed({ to, children }: { to: Permission; children: ReactNode }): ReactNode {
  return useMay()(to) && children;
}
