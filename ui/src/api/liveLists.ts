import { infiniteQueryOptions } from "@tanstack/react-query";
import { BROKER_READ, brokerReadKey } from "./brokerReads";
import { pageRows } from "./pages";
import type { LivePageAddress, operations } from "./schema.gen";

export interface NodeRow {
  node: string;
  nodeName: string;
}

/** A list that is read from the brokers on request, with a row for each node that has the thing. */
export interface LivePage<Row extends NodeRow> extends Omit<LivePageAddress, "items"> {
  items: Row[];
}

type LiveQuery = NonNullable<operations["list_consumers"]["parameters"]["query"]>;

/** Which rows, in what order. */
export type LiveCriteria = Omit<LiveQuery, "limit" | "cursor">;

export type LiveReader<Row extends NodeRow> = (
  id: string,
  query: LiveQuery,
  signal: AbortSignal,
) => Promise<LivePage<Row>>;

export const livePagesQuery = <Row extends NodeRow>(
  id: string,
  list: string,
  read: LiveReader<Row>,
  criteria: LiveCriteria,
) =>
  infiniteQueryOptions({
    ...BROKER_READ,
    queryKey: [...brokerReadKey(id, list), criteria],
    queryFn: ({ pageParam: cursor, signal }) =>
      read(id, { ...criteria, cursor, limit: pageRows(cursor) }, signal),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor,
  });
