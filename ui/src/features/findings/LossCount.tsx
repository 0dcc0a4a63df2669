import { useInfiniteQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { lossPagesQuery } from "@/api/findings";
import { useCluster } from "@/features/cluster/clusterContext";
import { formatCount } from "@/format/numbers";

/** The messages in the ledger. While older pages are unread, it is a lower bound. */
export function LossCount(): ReactNode {
  const { data, hasNextPage } = useInfiniteQuery(lossPagesQuery(useCluster().id));
  const losses = data?.pages.flatMap(({ items }) => items) ?? [];
  const total = losses.reduce((sum, { count }) => sum + count, 0);
  if (total === 0) return null;
  return (
    <data value={total}>
      {losses.some(({ estimated }) => estimated) && "≈"}
      {formatCount(total)}
      {hasNextPage && "+"}
    </data>
  );
}
