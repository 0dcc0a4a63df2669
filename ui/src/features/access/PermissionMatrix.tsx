import { Check, Minus } from "lucide-react";
import type { ReactNode } from "react";
import type { AccessRole, PermissionInfo } from "@/api/schema.gen";
import { SimpleTable } from "@/components/SimpleTable";
import classes from "./PermissionMatrix.module.css";

interface PermissionMatrixProps {
  roles: AccessRole[];
  catalogue: PermissionInfo[];
}

export function PermissionMatrix({ roles, catalogue }: PermissionMatrixProps): ReactNode {
  const headings = [{ label: "Permission" }, ...roles.map(({ name }) => ({ label: name }))];
  return (
    <div className={classes.matrix}>
      <SimpleTable label="Permissions of each role" headings={headings}>
        {catalogue.map(({ name, description }) => (
          <tr key={name}>
            <th scope="row">
              <p className={classes.name}>{name}</p>
              <p className={classes.description} data-wide>
                {description}
              </p>
            </th>
            {roles.map((role) =>
              role.permissions.includes(name) ? (
                <td key={role.name}>
                  <Check size={15} strokeWidth={2.5} role="img" aria-label="yes" />
                </td>
              ) : (
                <td key={role.name} data-quiet>
                  <Minus size={13} role="img" aria-label="no" />
                </td>
              ),
            )}
          </tr>
        ))}
      </SimpleTable>
    </div>
  );
}
