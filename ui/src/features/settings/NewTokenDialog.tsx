import { Button, Group, NativeSelect, Stack, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { createToken, refreshTokens } from "@/api/access";
import { API_ROOT } from "@/api/client";
import type { Grant, IssuedToken } from "@/api/schema.gen";
import { serverNow } from "@/api/serverClock";
import { Dialog } from "@/components/Dialog";
import { ErrorNotice } from "@/components/Failure";
import { Form, FormActions } from "@/components/Form";
import { Snippet } from "@/components/Snippet";
import { GrantFields } from "./GrantFields";

const DAY_MS = 86_400_000;
const LIFETIMES = [
  { value: "7", label: "In 7 days" },
  { value: "90", label: "In 90 days" },
  { value: "365", label: "In a year" },
  { value: "", label: "Never" },
];

function ShownOnce({ issued, onClose }: { issued: IssuedToken; onClose(): void }): ReactNode {
  // A narrowed token can read nothing but clients.
  const [grant] = issued.grants ?? [];
  const path = grant ? `/clusters/${grant.clusterId ?? "$CLUSTER_ID"}/clients` : "/clusters";
  const example = `curl -H "Authorization: Bearer $BROKERDECK_TOKEN" \\\n  ${location.origin}${API_ROOT}${path}`;
  return (
    <Stack gap="xs">
      <p role="status">Copy the token now. Brokerdeck keeps only a hash, and cannot show it again.</p>
      <Snippet label={issued.name} text={issued.token} />
      <Snippet label="To try it" text={example} />
      <Group justify="end" mt={6}>
        <Button variant="filled" onClick={onClose} autoFocus>
          Done
        </Button>
      </Group>
    </Stack>
  );
}

export function NewTokenDialog({ onClose }: { onClose(): void }): ReactNode {
  const [name, setName] = useState("");
  const [days, setDays] = useState("90");
  const [grant, setGrant] = useState<Grant>();
  const create = useMutation({
    mutationFn() {
      const expiresAt = days ? new Date(serverNow() + Number(days) * DAY_MS).toISOString() : undefined;
      return createToken({ name, expiresAt, grants: grant && [grant] }).apply();
    },
    onSuccess: refreshTokens,
  });

  return (
    <Dialog onClose={onClose} title="New API token" guarded={create.isSuccess}>
      {create.data ? (
        <ShownOnce issued={create.data} onClose={onClose} />
      ) : (
        <Form onSubmit={() => create.mutate()}>
          <Stack>
            <TextInput
              label="Name"
              placeholder="What will use it"
              required
              data-autofocus
              value={name}
              onChange={(event) => setName(event.target.value)}
            />
            <NativeSelect
              label="Expires"
              data={LIFETIMES}
              value={days}
              onChange={(event) => setDays(event.target.value)}
            />
            <GrantFields value={grant} onChange={setGrant} />
            <ErrorNotice error={create.error} />
            <FormActions submitLabel="Create token" busy={create.isPending} onCancel={onClose} />
          </Stack>
        </Form>
      )}
    </Dialog>
  );
}
