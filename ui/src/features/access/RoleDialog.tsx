import { Checkbox, SimpleGrid, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { createRole, editRole, refreshDirectory } from "@/api/directory";
import type { AccessRole, PermissionInfo } from "@/api/schema.gen";
import { textFieldsOf } from "@/components/textField";
import { EditDialog } from "@/features/changes/EditDialog";

interface RoleDialogProps {
  /** With none, a role is created. */
  role?: AccessRole;
  catalogue: PermissionInfo[];
  onClose(): void;
}

export function RoleDialog({ role, catalogue, onClose }: RoleDialogProps): ReactNode {
  const [draft, setDraft] = useState({ name: "", description: role?.description ?? "" });
  const [ticked, setTicked] = useState<string[]>(role?.permissions ?? ["cluster.read"]);
  const field = textFieldsOf(draft, setDraft);
  const permissions = catalogue.map(({ name }) => name).filter((name) => ticked.includes(name));
  const { description } = draft;
  return (
    <EditDialog
      title={role ? `Edit the role ${role.name}` : "New role"}
      change={
        role ? editRole(role.name, { description, permissions }) : createRole({ ...draft, permissions })
      }
      confirmLabel={role ? "Save role" : "Create role"}
      width={780}
      refresh={refreshDirectory}
      onClose={onClose}
    >
      {!role && (
        <TextInput
          label="Name"
          description="Letters, digits and hyphens."
          required
          data-autofocus
          {...field("name")}
        />
      )}
      <TextInput label="Description" placeholder="Whom it is for" data-autofocus {...field("description")} />
      <Checkbox.Group label="Permissions" value={ticked} onChange={setTicked}>
        <SimpleGrid cols={{ base: 1, sm: 2 }} verticalSpacing={10} mt={4}>
          {catalogue.map(({ name, description }) => (
            <Checkbox key={name} value={name} label={name} description={description} />
          ))}
        </SimpleGrid>
      </Checkbox.Group>
    </EditDialog>
  );
}
