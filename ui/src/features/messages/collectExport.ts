import { ApiError } from "@/api/client";
import type { Message } from "@/api/schema.gen";
import { isWhole } from "@/features/message-viewer/wholeness";

export interface ExportProgress {
  messages: number;
  /** How many of them are cut or only previews, which an import refuses. */
  previews: number;
}

const cutShort = (): ApiError =>
  new ApiError({
    detail: "The export was cut off before its end.",
    advice: "A node may have stopped answering. Try again, or export one node at a time.",
  });

/** Gives the server's bytes as they are, and only if all of them arrived. */
export async function collectExport(
  stream: ReadableStream<Uint8Array<ArrayBuffer>>,
  onProgress: (progress: ExportProgress) => void,
): Promise<Blob> {
  const reader = stream.getReader();
  const decoder = new TextDecoder();
  // As blobs, which the browser can keep on disk.
  const parts: Blob[] = [];
  let [messages, previews, unfinished] = [0, 0, ""];
  for (;;) {
    const { value } = await reader.read().catch(() => Promise.reject(cutShort()));
    if (!value) break;
    parts.push(new Blob([value]));
    const lines = decoder.decode(value, { stream: true }).split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    messages += lines.length;
    previews += lines.filter((line) => !isWhole(JSON.parse(line) as Message)).length;
    onProgress({ messages, previews });
  }
  if (unfinished) throw cutShort();
  return new Blob(parts, { type: "application/x-ndjson" });
}
