import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { type LiveCriteria, livePagesQuery, type NodeRow } from "@/api/liveLists";
import { isWithdrawn } from "@/components/Loaded";
import { useCluster } from "@/features/cluster/clusterContext";
import type { ListSource } from "./listKind";

/** The pages of a live list that are loaded so far. */
export function useLiveRead<Row extends NodeRow>(kind: ListSource<Row>, criteria: LiveCriteria) {
  const query = useInfiniteQuery({
    ...livePagesQuery(useCluster().id, kind.plural, kind.read, criteria),
    placeholderData: keepPreviousData,
  });
  const pages = isWithdrawn(query.error) ? undefined : query.data?.pages;
  // A node may fail between two pages, and the list is then as partial as its worst page.
  const reading = pages?.find((page) => !page.complete) ?? pages?.[0];
  return { kind, criteria, query, pages, reading };
}

export type LiveRead<Row extends NodeRow> = ReturnType<typeof useLiveRead<Row>>;
