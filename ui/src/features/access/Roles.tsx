import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { deleteRole, permissionsQuery, refreshDirectory, rolesQuery } from "@/api/directory";
import type { AccessRole, PermissionInfo } from "@/api/schema.gen";
import { Loaded } from "@/components/Loaded";
import { Page, Panel, PanelRow, Section } from "@/components/Page";
import { ChangeButton } from "@/features/changes/ChangeButton";
import { countOf } from "@/format/numbers";
import { PermissionMatrix } from "./PermissionMatrix";
import { RoleDialog } from "./RoleDialog";

function RoleSections({ roles, catalogue }: { roles: AccessRole[]; catalogue: PermissionInfo[] }): ReactNode {
  const [editing, setEditing] = useState<{ role?: AccessRole }>();
  const custom = roles.filter(({ builtIn }) => !builtIn);
  return (
    <Page>
      <Section
        title="Custom roles"
        description="A change to one holds at once for all who have it."
        action={
          <Button leftSection={<Plus size={14} />} onClick={() => setEditing({})}>
            New role
          </Button>
        }
      >
        <Panel>
          {custom.length === 0 && (
            <PanelRow
              title="No custom roles"
              description="Create one when none of the built-in roles below fits."
            />
          )}
          {custom.map((role) => (
            <PanelRow
              key={role.name}
              title={role.name}
              description={role.description || countOf(role.permissions.length, "permission")}
            >
              <Button aria-label={`Edit ${role.name}`} onClick={() => setEditing({ role })}>
                Edit
              </Button>
              <ChangeButton
                verb="Delete"
                subject={role.name}
                change={deleteRole(role.name)}
                onDone={refreshDirectory}
              />
            </PanelRow>
          ))}
        </Panel>
      </Section>
      <Section
        title="What each role allows"
        description="The built-in roles come first, and cannot be changed."
      >
        <PermissionMatrix
          roles={[...roles.filter(({ builtIn }) => builtIn), ...custom]}
          catalogue={catalogue}
        />
      </Section>
      {editing && <RoleDialog {...editing} catalogue={catalogue} onClose={() => setEditing(undefined)} />}
    </Page>
  );
}

export function Roles(): ReactNode {
  const permissions = useQuery(permissionsQuery);
  return (
    <Loaded query={useQuery(rolesQuery)} subject="the roles">
      {(roles) => (
        <Loaded query={permissions} subject="the permissions">
          {(catalogue) => <RoleSections roles={roles} catalogue={catalogue} />}
        </Loaded>
      )}
    </Loaded>
  );
}
