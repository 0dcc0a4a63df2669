import { api, bodyOf } from "./client";
import type { paths } from "./schema.gen";

const STREAM = "/api/v1/clusters/{id}/search/stream";

export type SearchQuery = NonNullable<paths[typeof STREAM]["get"]["parameters"]["query"]>;

/** JSON Lines, as they arrive. It has no time limit: it can be stopped, which also stops the server. */
export function streamSearch(id: string, query: SearchQuery, signal: AbortSignal) {
  return bodyOf(
    api.GET(STREAM, {
      params: { path: { id }, query },
      parseAs: "stream",
      signal,
      fetch: (request) => fetch(request),
    }),
  );
}
