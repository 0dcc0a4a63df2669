import createClient from "openapi-fetch";
import type { Fault, paths } from "./schema.gen";
import { observeServerDate } from "./serverClock";

export const API_ROOT = "/api/v1";

export type Explanation = Pick<Fault, "detail" | "advice" | "fix">;

/** A request that failed. With no `status`, the server did not answer at all. */
export class ApiError extends Error {
  constructor(
    readonly explanation: Explanation,
    readonly status?: number,
    readonly code?: Fault["code"],
  ) {
    super(explanation.detail);
  }
}

export function explain(error: unknown): Explanation {
  return error instanceof ApiError ? error.explanation : { detail: String(error) };
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof ApiError && error.status === status;
}

export function isFeatureOff(error: unknown): boolean {
  return error instanceof ApiError && error.code === "feature-off";
}

async function readError(response: Response): Promise<ApiError> {
  const fault = (await response.json().catch(() => null)) as Partial<Fault> | null;
  if (typeof fault?.detail === "string") {
    return new ApiError({ ...fault, detail: fault.detail }, response.status, fault.code);
  }
  const advice = "A proxy in front of Brokerdeck may be failing.";
  return new ApiError({ detail: `The server answered HTTP ${response.status}.`, advice }, response.status);
}

/** Long enough for a live read that waits out a change of worker. */
const READ_TIMEOUT_MS = 45_000;

/** A read that hangs must fail, or it would hold up every later refresh while old data looks current. */
function send(request: Request): Promise<Response> {
  if (request.method !== "GET") return fetch(request);
  return fetch(request, { signal: AbortSignal.any([request.signal, AbortSignal.timeout(READ_TIMEOUT_MS)]) });
}

/** Throws `ApiError` for anything but success, so that a failure can never pass for an empty answer. */
export const api = createClient<paths>({ fetch: send });

api.use({
  async onResponse({ response }) {
    observeServerDate(response.headers.get("date"));
    if (!response.ok) throw await readError(response);
  },
  onError({ request }) {
    if (request.signal.aborted) return undefined;
    return new ApiError({
      detail: "The Brokerdeck server did not answer.",
      advice:
        request.method === "GET"
          ? "Check your connection, and that the server is running."
          : "The request may or may not have been carried out. Check before you try again.",
    });
  },
});

/** The body of a reply. The client has already thrown if there is an error instead. */
export async function bodyOf<Body>(reply: Promise<{ data?: Body }>): Promise<Body> {
  return (await reply).data as Body;
}
