import type { UseInfiniteQueryResult } from "@tanstack/react-query";

/** What loads more rows, or nothing while there are no more or it is no time to ask. */
export function nextPageLoader(query: UseInfiniteQueryResult): (() => unknown) | undefined {
  const ready = query.hasNextPage && !query.isFetchingNextPage && !query.isError && !query.isPlaceholderData;
  return ready ? query.fetchNextPage : undefined;
}
