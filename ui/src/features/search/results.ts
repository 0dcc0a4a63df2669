import { ApiError } from "@/api/client";
import type { SearchHit, SearchResult } from "@/api/schema.gen";

/** A hit replaces the one with its key, and keeps that one's place. */
function mergeResults(known: SearchResult | undefined, next: SearchResult): SearchResult {
  const hits = new Map([...(known?.items ?? []), ...next.items].map((hit) => [hit.key, hit]));
  return { ...next, items: [...hits.values()] };
}

const cutShort = (): ApiError =>
  new ApiError({
    detail: "The search was cut off before its end.",
    advice: "The server or a proxy closed the connection. Search again.",
  });

/** Reports all that is known after each line. It fails unless the last line says that the search is done. */
export async function readResults(
  stream: ReadableStream<Uint8Array<ArrayBuffer>> | null,
  onResult: (result: SearchResult) => void,
): Promise<void> {
  if (!stream) throw cutShort();
  const reader = stream.getReader();
  const decoder = new TextDecoder();
  let known: SearchResult | undefined;
  let rest = "";
  while (!known?.done) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (!value) throw cutShort();
    const lines = (rest + decoder.decode(value, { stream: true })).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines.filter(Boolean)) known = mergeResults(known, JSON.parse(line) as SearchResult);
    if (known) onResult(known);
  }
}

/** By where the message is, since a later line may put another sighting before it. */
export function sightingKey({
  captureId,
  capturedId,
  queue,
  message,
}: SearchHit["sightings"][number]): string {
  return captureId ? `${captureId}_${capturedId}` : `${message.node}_${message.id}_${queue?.name}`;
}
