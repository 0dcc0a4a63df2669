import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { defineBrokerChange } from "./brokerChange";
import { BROKER_READ, brokerReadKey } from "./brokerReads";
import { api, bodyOf } from "./client";
import type { LiveReader } from "./liveLists";
import { pageRows } from "./pages";
import type {
  ClientConnection,
  ClientPage,
  ClientSession,
  CloseClient,
  Consumer,
  operations,
  Producer,
} from "./schema.gen";

type ClientQuery = NonNullable<operations["list_clients"]["parameters"]["query"]>;
export type ClientFilter = Omit<ClientQuery, "language" | "limit" | "cursor">;

/** Each read renews the lease under which clients are sampled, so a hidden tab lets sampling stop. */
const SAMPLED = { ...BROKER_READ, staleTime: 2000, refetchInterval: 15_000, refetchOnWindowFocus: true };

export const readClients = (id: string, query: ClientQuery, signal: AbortSignal): Promise<ClientPage> =>
  bodyOf(api.GET("/api/v1/clusters/{id}/clients", { params: { path: { id }, query }, signal }));

export const clientPagesQuery = (id: string, filter: ClientFilter) =>
  infiniteQueryOptions({
    ...SAMPLED,
    queryKey: [...brokerReadKey(id, "clients"), filter],
    queryFn: ({ pageParam: cursor, signal }) =>
      readClients(id, { ...filter, cursor, limit: pageRows(cursor) }, signal),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor,
  });

export const clientQuery = (id: string, query: { connectionId: string; node?: string }) =>
  queryOptions({
    ...SAMPLED,
    queryKey: [...brokerReadKey(id, "client"), query],
    queryFn: ({ signal }) =>
      bodyOf(api.GET("/api/v1/clusters/{id}/clients/detail", { params: { path: { id }, query }, signal })),
  });

export const readConnections: LiveReader<ClientConnection> = (id, query, signal) =>
  bodyOf(api.GET("/api/v1/clusters/{id}/connections", { params: { path: { id }, query }, signal }));

export const readSessions: LiveReader<ClientSession> = (id, query, signal) =>
  bodyOf(api.GET("/api/v1/clusters/{id}/sessions", { params: { path: { id }, query }, signal }));

export const readConsumers: LiveReader<Consumer> = (id, query, signal) =>
  bodyOf(api.GET("/api/v1/clusters/{id}/consumers", { params: { path: { id }, query }, signal }));

export const readProducers: LiveReader<Producer> = (id, query, signal) =>
  bodyOf(api.GET("/api/v1/clusters/{id}/producers", { params: { path: { id }, query }, signal }));

export type Closable = "connection" | "session" | "consumer";

export const closeClient = (id: string, noun: Closable, body: CloseClient) =>
  defineBrokerChange((query) =>
    api.POST(`/api/v1/clusters/{id}/${noun}s/close`, { params: { path: { id }, query }, body }),
  );
