import { NativeSelect, Stack, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { createToken, refreshTokens } from "@/api/access";
import type { Grant } from "@/api/schema.gen";
import { serverNow } from "@/api/serverClock";
import { Dialog } from "@/components/Dialog";
import { ErrorNotice } from "@/components/Failure";
import { Form, FormActions } from "@/components/Form";
import { GrantsEditor } from "@/features/access/GrantsEditor";
import { ShownOnce } from "./ShownOnce";

const DAY_MS = 86_400_000;
const LIFETIMES = [
  { value: "7", label: "In 7 days" },
  { value: "90", label: "In 90 days" },
  { value: "365", label: "In a year" },
  { value: "", label: "Never" },
];

export function NewTokenDialog({ onClose }: { onClose(): void }): ReactNode {
  const [name, setName] = useState("");
  const [days, setDays] = useState("90");
  const [grants, setGrants] = useState<Grant[]>([]);
  const create = useMutation({
    mutationFn() {
      const expiresAt = days ? new Date(serverNow() + Number(days) * DAY_MS).toISOString() : undefined;
      return createToken({ name, expiresAt, grants: grants.length > 0 ? grants : undefined }).apply();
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
            <GrantsEditor
              initial={grants}
              whenEmpty="With none, it may do all that you may. Grants narrow it, and never give it more than you have."
              onChange={setGrants}
            />
            <ErrorNotice error={create.error} />
            <FormActions submitLabel="Create token" busy={create.isPending} onCancel={onClose} />
          </Stack>
        </Form>
      )}
    </Dialog>
  );
}
