import { TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { createUser, editUser, refreshDirectory } from "@/api/directory";
import type { User } from "@/api/schema.gen";
import { textFieldsOf } from "@/components/textField";
import { NewPasswordField } from "@/features/auth/NewPasswordField";
import { EditDialog } from "@/features/changes/EditDialog";
import { FIRST_GRANT, GrantsEditor } from "./GrantsEditor";

export function NewUserDialog({ onClose }: { onClose(): void }): ReactNode {
  const [draft, setDraft] = useState({ username: "", password: "", grants: [FIRST_GRANT] });
  return (
    <EditDialog
      title="New user"
      change={createUser(draft)}
      confirmLabel="Create user"
      refresh={refreshDirectory}
      onClose={onClose}
    >
      <TextInput label="Username" required data-autofocus {...textFieldsOf(draft, setDraft)("username")} />
      <NewPasswordField
        label="Password"
        value={draft.password}
        onChange={(password) => setDraft({ ...draft, password })}
      />
      <GrantsEditor
        initial={draft.grants}
        whenEmpty="With none, they can sign in and see nothing."
        onChange={(grants) => setDraft({ ...draft, grants })}
      />
    </EditDialog>
  );
}

interface UserDialogProps {
  user: User;
  onClose(): void;
}

export function UserGrantsDialog({ user, onClose }: UserDialogProps): ReactNode {
  const [grants, setGrants] = useState(user.grants);
  return (
    <EditDialog
      title={`Edit the grants of ${user.username}`}
      change={editUser(user.id, { grants })}
      confirmLabel="Save grants"
      refresh={refreshDirectory}
      onClose={onClose}
    >
      <GrantsEditor
        initial={grants}
        whenEmpty={`With none, they ${user.sso ? "have only what their groups give" : "can sign in and see nothing"}.`}
        onChange={setGrants}
      />
    </EditDialog>
  );
}

export function UserPasswordDialog({ user, onClose }: UserDialogProps): ReactNode {
  const [password, setPassword] = useState("");
  return (
    <EditDialog
      title={`Set the password of ${user.username}`}
      change={editUser(user.id, { password })}
      confirmLabel="Set password"
      refresh={refreshDirectory}
      onClose={onClose}
    >
      <NewPasswordField label="New password" takesFocus value={password} onChange={setPassword} />
    </EditDialog>
  );
}
