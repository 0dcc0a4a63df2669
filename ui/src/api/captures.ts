import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { defineBrokerChange } from "./brokerChange";
import { defineChange } from "./change";
import { api, bodyOf } from "./client";
import { pageRows } from "./pages";
import { POLLED, polledKey } from "./polled";
import type { NewCapture, Resend } from "./schema.gen";

const CAPTURES = "/api/v1/clusters/{id}/captures";
const CAPTURE = "/api/v1/clusters/{id}/captures/{captureId}";
const LEFTOVERS = "/api/v1/clusters/{id}/leftover-taps";
/** Enough for a row. */
const LISTED_BODY_BYTES = 512;

export interface CapturePath {
  id: string;
  captureId: string;
}

export const capturesQuery = (id: string) =>
  queryOptions({
    ...POLLED,
    queryKey: polledKey(id, "captures"),
    queryFn: ({ signal }) => bodyOf(api.GET(CAPTURES, { params: { path: { id } }, signal })),
  });

export const captureQuery = (path: CapturePath) =>
  queryOptions({
    ...POLLED,
    queryKey: polledKey("capture", path),
    queryFn: ({ signal }) => bodyOf(api.GET(CAPTURE, { params: { path }, signal })),
  });

export function fetchCaptured(
  path: CapturePath,
  query: { address?: string; cursor?: string; limit: number; maxBodyBytes?: number },
  signal: AbortSignal,
) {
  return bodyOf(api.GET(`${CAPTURE}/messages`, { params: { path, query }, signal }));
}

export const capturedPagesQuery = (path: CapturePath, address: string | undefined) =>
  infiniteQueryOptions({
    queryKey: ["captured", path, "pages", address],
    queryFn: ({ pageParam: cursor, signal }) =>
      fetchCaptured(
        path,
        { address, cursor, limit: pageRows(cursor), maxBodyBytes: LISTED_BODY_BYTES },
        signal,
      ),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor,
    gcTime: 0,
  });

/** A stored message never changes. */
export const capturedQuery = (path: CapturePath, messageId: string) =>
  queryOptions({
    queryKey: ["captured", path, messageId],
    queryFn: ({ signal }) =>
      bodyOf(
        api.GET(`${CAPTURE}/messages/{messageId}`, { params: { path: { ...path, messageId } }, signal }),
      ),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });

/** It calls the brokers, so no timer repeats it. */
export const leftoversQuery = (id: string) =>
  queryOptions({
    queryKey: ["leftoverTaps", id],
    queryFn: ({ signal }) => bodyOf(api.GET(LEFTOVERS, { params: { path: { id } }, signal })),
    staleTime: 300_000,
    refetchInterval: false,
    meta: { waitsForBrokers: true },
  });

export const startCapture = (id: string, body: NewCapture) =>
  defineChange((query) => api.POST(CAPTURES, { params: { path: { id }, query }, body }));

export const stopCapture = (path: CapturePath) =>
  defineChange((query) => api.POST(`${CAPTURE}/stop`, { params: { path, query } }));

export const deleteCapture = (path: CapturePath) =>
  defineChange((query) => api.DELETE(CAPTURE, { params: { path, query } }));

export const resendCaptured = (path: CapturePath, body: Resend) =>
  defineBrokerChange(({ dryRun }) =>
    api.POST(`${CAPTURE}/resend`, { params: { path, query: { dryRun } }, body }),
  );

export const removeLeftovers = (id: string) =>
  defineChange((query) => api.DELETE(LEFTOVERS, { params: { path: { id }, query } }));
