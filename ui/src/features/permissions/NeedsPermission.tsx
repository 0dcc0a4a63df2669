import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import type { Permission } from "@/api/schema.gen";
import { Blank } from "@/components/Blank";

interface NeedsPermissionProps {
  permission: Permission;
  /** Completes "You may not …". */
  to: string;
  /** What can be done without it. */
  action?: ReactNode;
}

/** Takes the place of a screen that the user's roles do not reach. */
export function NeedsPermission({ permission, to, action }: NeedsPermissionProps): ReactNode {
  return (
    <Blank icon={Lock} title={`You may not ${to}`} action={action}>
      <p>
        This needs the permission <code>{permission}</code>. An administrator can give you a role that has it.
      </p>
    </Blank>
  );
}
