import type { MessageType, PropertyType } from "@/api/schema.gen";
import type { Bytes } from "./bytes";

export const FORMAT_NAMES = { entries: "Entries", json: "JSON", xml: "XML", text: "Text", hex: "Hex" };
export type Format = keyof typeof FORMAT_NAMES;

/** A body, or what it inflates to. */
export interface Content {
  type: MessageType | null | undefined;
  bytes: Bytes;
  /** Missing if the bytes are not text. */
  text: string | undefined;
  isCut: boolean;
}

export interface TypedValue {
  name: string;
  type: PropertyType | undefined;
  value: unknown;
}

/** More than this are read as JSON, which is shown in parts. */
const MAX_ENTRIES = 1000;

/** Only for checking a text, or for the server's own JSON: it rounds long numbers. */
function tryParse(json: string): unknown {
  try {
    return JSON.parse(json.trim());
  } catch {
    return undefined;
  }
}

/** The entries of a map or the items of a stream, if they are typed values, as Core gives them. */
export function entriesOf({ type, text, isCut }: Content): TypedValue[] | undefined {
  const parsed = (type === "map" || type === "stream") && text && !isCut ? tryParse(text) : undefined;
  if (typeof parsed !== "object" || parsed === null) return undefined;
  const entries = Object.entries(parsed as Record<string, Partial<TypedValue> | null>);
  if (entries.length > MAX_ENTRIES || !entries.every(([, item]) => item?.type)) return undefined;
  return entries.map(([name, item]) => ({ name, type: item?.type, value: item?.value }));
}

/** The ways to show some content, the most telling first. */
export function formatsOf(content: Content): [Format, ...Format[]] {
  const { type, text, isCut } = content;
  if (type === "object") return ["hex"];
  if (text === undefined) return ["hex", "text"];
  if (entriesOf(content)) return ["entries", "json"];
  const isJson = isCut
    ? /^\s*(\{\s*"|\[\s*([[{"]|-?[\d.]+\s*,))/.test(text)
    : /^\s*[{[]/.test(text) && tryParse(text) !== undefined;
  if (isJson) return ["json", "text", "hex"];
  const isXml = /^\s*<[?!\p{L}_]/u.test(text) && (isCut || text.trimEnd().endsWith(">"));
  return isXml ? ["xml", "text", "hex"] : ["text", "hex"];
}
