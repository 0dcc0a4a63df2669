import { Autocomplete } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { fetchQueues } from "@/api/queues";
import { ClippedName } from "@/components/ClippedName";
import { countOf } from "@/format/numbers";
import classes from "./BrokerChange.module.css";

const SUGGESTED = 8;
const TYPING_PAUSE_MS = 120;

interface QueueFieldProps {
  clusterId: string;
  label: string;
  description?: ReactNode;
  /** A queue not to suggest. */
  except?: string;
  takesFocus?: boolean;
  value: string;
  onChange(value: string): void;
}

/** Suggests queues, but takes any name: the preview is what checks it, against the brokers themselves. */
export function QueueField({
  clusterId,
  except,
  takesFocus,
  description,
  ...field
}: QueueFieldProps): ReactNode {
  const [q] = useDebouncedValue(field.value, TYPING_PAUSE_MS);
  const search = useQuery({
    queryKey: ["queueSuggestions", clusterId, q],
    queryFn: ({ signal }) =>
      fetchQueues(clusterId, { q, sort: "name", hideInternal: true, limit: SUGGESTED }, signal),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const others = search.data?.items.filter(({ name }) => name !== except && name !== field.value);
  const depths = new Map(others?.map((queue) => [queue.name, queue.messageCount]));

  return (
    <Autocomplete
      {...field}
      placeholder="A queue's name"
      description={search.error ? "Queues could not be suggested. Type the whole name." : description}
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
      data-autofocus={takesFocus || undefined}
    />
  );
}
