import type { Message } from "@/api/schema.gen";

export type Bytes = Uint8Array<ArrayBuffer>;

export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  // A plain loop: `Uint8Array.from` takes many times as long over megabytes.
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** The body as a consumer would get it, with text as UTF-8. */
export function bodyBytes({ body, bodyEncoding }: Pick<Message, "body" | "bodyEncoding">): Bytes {
  return bodyEncoding === "base64" ? fromBase64(body ?? "") : new TextEncoder().encode(body ?? "");
}

export function isGzip(bytes: Bytes): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b && bytes[2] === 0x08;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what tell binary data from text
const CONTROL_CHARACTER = /[\x00-\x08\x0e-\x1a\x1c-\x1f]/;

/** The bytes as text that encodes back to the same bytes, if they are text. Cut bytes may end in mid-character. */
export function readableText(bytes: Bytes, isCut = false): string | undefined {
  try {
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes, { stream: isCut });
    return CONTROL_CHARACTER.test(text) ? undefined : text;
  } catch {
    return undefined;
  }
}
