import { Button, PasswordInput, Stack } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { changePassword } from "@/api/access";
import { Dialog } from "@/components/Dialog";
import { ErrorNotice } from "@/components/Failure";
import { Form, FormActions } from "@/components/Form";
import { NewPasswordField } from "./NewPasswordField";

export function ChangePasswordDialog({ onClose }: { onClose(): void }): ReactNode {
  const [currentPassword, setCurrentPassword] = useState("");
  const [newPassword, setNewPassword] = useState("");
  const [repeated, setRepeated] = useState("");
  const change = useMutation({ mutationFn: changePassword });
  const mismatch = repeated === newPassword ? "" : "The two passwords differ.";

  return (
    <Dialog title="Change password" width={420} busy={change.isPending} onClose={onClose}>
      {change.isSuccess ? (
        <Stack>
          <p role="status">
            Your password is changed, and your other sessions are ended. Your tokens still work.
          </p>
          <Button variant="filled" ml="auto" autoFocus onClick={onClose}>
            Done
          </Button>
        </Stack>
      ) : (
        <Form onSubmit={() => change.mutate({ currentPassword, newPassword })}>
          <Stack>
            <PasswordInput
              label="Current password"
              autoComplete="current-password"
              required
              data-autofocus
              value={currentPassword}
              onChange={({ target }) => setCurrentPassword(target.value)}
            />
            <NewPasswordField label="New password" value={newPassword} onChange={setNewPassword} />
            <PasswordInput
              ref={(input) => input?.setCustomValidity(mismatch)}
              label="Repeat it"
              autoComplete="new-password"
              required
              value={repeated}
              onChange={({ target }) => setRepeated(target.value)}
            />
            <ErrorNotice error={change.error} />
            <FormActions submitLabel="Change password" busy={change.isPending} onCancel={onClose} />
          </Stack>
        </Form>
      )}
    </Dialog>
  );
}
