import { TextInput, type TextInputProps } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useId } from "react";
import { fetchQueues } from "@/api/queues";
import { useCluster } from "@/features/cluster/clusterContext";

const TYPING_PAUSE_MS = 150;
const MOST_SUGGESTED = 20;

/** Suggests the addresses of stored queues, so that typing costs the brokers nothing. */
export function AddressInput(props: TextInputProps & { value: string }): ReactNode {
  const clusterId = useCluster().id;
  const listId = useId();
  const [q] = useDebouncedValue(props.value, TYPING_PAUSE_MS);
  const suggestions = useQuery({
    queryKey: ["addressSuggestions", clusterId, q],
    queryFn: ({ signal }) =>
      fetchQueues(
        clusterId,
        { q: q || undefined, sort: "name", hideInternal: true, limit: MOST_SUGGESTED },
        signal,
      ),
    select: ({ items }) => [...new Set(items.map(({ address }) => address))],
    placeholderData: keepPreviousData,
  });
  return (
    <div>
      <TextInput {...props} list={listId} />
      <datalist id={listId}>
        {suggestions.data?.map((address) => (
          <option key={address} value={address} />
        ))}
      </datalist>
    </div>
  );
}
