import { Button, Group, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { Dialog } from "@/components/Dialog";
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
        <Group justify="end" mt={6}>
          <Button variant="filled" onClick={onClose} data-autofocus>
            Done
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
