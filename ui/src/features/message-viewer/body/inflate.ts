import type { Bytes } from "./bytes";

export const MAX_INFLATED_BYTES = 16 * 1024 * 1024;

/** Gzip expands at most about a thousandfold, so this bounds how far one step can overshoot the limit. */
const STEP_BYTES = 4096;

export interface Inflated {
  bytes: Bytes;
  /** `limit`: there was more. `damage`: the data is broken or ends early, and `bytes` is what came before. */
  stoppedBy?: "limit" | "damage";
}

export async function inflate(gzip: Bytes, limit = MAX_INFLATED_BYTES): Promise<Inflated> {
  let offset = 0;
  const steps = new ReadableStream<Bytes>({
    pull(controller) {
      if (offset >= gzip.length) return controller.close();
      controller.enqueue(gzip.subarray(offset, offset + STEP_BYTES));
      offset += STEP_BYTES;
    },
  });
  const reader = steps.pipeThrough<Bytes>(new DecompressionStream("gzip")).getReader();
  const parts: Bytes[] = [];
  let size = 0;
  let stoppedBy: Inflated["stoppedBy"];
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      parts.push(read.value);
      size += read.value.length;
      if (size <= limit) continue;
      stoppedBy = "limit";
      await reader.cancel();
    }
  } catch {
    stoppedBy ??= "damage";
  }
  return { bytes: new Uint8Array(await new Blob(parts).slice(0, limit).arrayBuffer()), stoppedBy };
}
