import { Button, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { Dialog } from "@/components/Dialog";
import { DialogActions } from "@/components/DialogActions";
import { Snippet } from "@/components/Snippet";

interface SigningSecretProps {
  name: string;
  secret: string;
  onClose(): void;
}

export function SigningSecret({ name, secret, onClose }: SigningSecretProps): ReactNode {
  return (
    <Dialog title="Signing secret" guarded onClose={onClose}>
      <Stack gap="xs">
        <p>
          Copy it now: it is not shown again. The receiver checks requests with it, as in Standard Webhooks.
        </p>
        <Snippet label={name} text={secret} />
        <DialogActions>
          <Button variant="filled" onClick={onClose} data-autofocus>
            Done
          </Button>
        </DialogActions>
      </Stack>
    </Dialog>
  );
}
