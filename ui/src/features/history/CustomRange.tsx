import { Button, Stack, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { Form } from "@/components/Form";
import { toLocalField } from "@/format/time";
import type { Stretch } from "./steps";

const toField = (time: number): string => toLocalField(new Date(time).toISOString());

export function CustomRange({
  shown,
  onApply,
}: {
  shown: Stretch;
  onApply(stretch: Stretch): void;
}): ReactNode {
  const [from, setFrom] = useState(toField(shown[0]));
  // The fields hold whole minutes, so the end is rounded up.
  const [to, setTo] = useState(toField(shown[1] + 59_999));
  const backwards = Date.parse(from) >= Date.parse(to);
  const field = { type: "datetime-local", size: "xs", required: true, max: "9999-12-31T23:59" };
  return (
    <Form onSubmit={() => backwards || onApply([Date.parse(from), Date.parse(to)])}>
      <Stack gap={10}>
        <TextInput {...field} label="From" value={from} onChange={({ target }) => setFrom(target.value)} />
        <TextInput
          {...field}
          label="To"
          error={backwards && "Must be after the start"}
          value={to}
          onChange={({ target }) => setTo(target.value)}
        />
        <Button type="submit" variant="filled">
          Apply
        </Button>
      </Stack>
    </Form>
  );
}
