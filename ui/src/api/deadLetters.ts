import { queryOptions } from "@tanstack/react-query";
import { BROKER_READ, brokerReadKey } from "./brokerReads";
import { api, bodyOf } from "./client";

/** With a `queue`, that one alone, scanned as deep as the budget allows. */
export const deadLettersQuery = (id: string, queue: string | undefined) =>
  queryOptions({
    ...BROKER_READ,
    queryKey: [...brokerReadKey(id, "deadLetters"), queue],
    queryFn: ({ signal }) =>
      bodyOf(api.GET("/api/v1/clusters/{id}/dlq", { params: { path: { id }, query: { queue } }, signal })),
  });
