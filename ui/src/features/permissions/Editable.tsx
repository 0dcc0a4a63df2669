import type { ReactNode } from "react";
import { useMayEdit } from "./usePermissions";

/** Leaves out a control that edits this cluster's registration, where the server would refuse that. */
export function Editable({ children }: { children: ReactNode }): ReactNode {
  return useMayEdit() && children;
}
