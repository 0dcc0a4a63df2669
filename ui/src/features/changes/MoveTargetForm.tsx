import { Autocomplete, Stack } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { fetchQueues } from "@/api/queues";
import { ClippedName } from "@/components/ClippedName";
import { Form, FormActions } from "@/components/Form";
import { countOf } from "@/format/numbers";
import classes from "./BrokerChange.module.css";

const SUGGESTED = 8;
const TYPING_PAUSE_MS = 120;

interface MoveTargetFormProps {
  clusterId: string;
  source: string;
  onSubmit(target: string): void;
  onCancel(): void;
}

/** Suggests queues, but takes any name: the preview is what checks it, against the brokers themselves. */
export function MoveTargetForm({ clusterId, source, onSubmit, onCancel }: MoveTargetFormProps): ReactNode {
  const [target, setTarget] = useState("");
  const [q] = useDebouncedValue(target, TYPING_PAUSE_MS);
  const search = useQuery({
    queryKey: ["moveTargets", clusterId, q],
    queryFn: ({ signal }) =>
      fetchQueues(clusterId, { q, sort: "name", hideInternal: true, limit: SUGGESTED }, signal),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const depths = new Map(search.data?.items.map((queue) => [queue.name, queue.messageCount]));
  depths.delete(source);

  return (
    <Form onSubmit={() => onSubmit(target)}>
      <Stack>
        <Autocomplete
          label="Move to"
          placeholder="A queue's name"
          description={
            search.error
              ? "Queues could not be suggested. Type the whole name."
              : "Each message stays on its node, so the queue must exist there."
          }
          value={target}
          onChange={setTarget}
          data={[...depths.keys()]}
          // The server also matches addresses.
          filter={({ options }) => options}
          renderOption={({ option }) => (
            <span className={classes.suggestion}>
              <ClippedName name={option.value} />
              <span>{countOf(depths.get(option.value) ?? 0, "message")}</span>
            </span>
          )}
          openOnFocus={false}
          required
          autoCapitalize="none"
          spellCheck={false}
          data-autofocus
        />
        <FormActions submitLabel="Preview" onCancel={onCancel} />
      </Stack>
    </Form>
  );
}
