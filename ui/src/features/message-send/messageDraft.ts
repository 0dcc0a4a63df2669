import type { Message, MessageType, NewMessage, PropertyType } from "@/api/schema.gen";
import { bodyBytes, readableText } from "@/features/message-viewer/body/bytes";
import { propertiesOf } from "@/features/message-viewer/propertiesOf";

/** A longer text makes every keystroke slow, so it is kept whole instead of being edited. */
const MAX_EDITABLE_BYTES = 512 * 1024;

export interface PropertyDraft {
  key: number;
  name: string;
  type: PropertyType;
  /** Always text, so that a long keeps all its digits. The server checks it against `type`. */
  value: string;
}

/** A body that goes out as it is: a file, or the original of a resend. */
export interface Attachment extends Pick<NewMessage, "body" | "bodyEncoding"> {
  name: string;
  size: number;
}

export interface MessageDraft {
  type: MessageType;
  text: string;
  /** `text` spells bytes. */
  isBase64: boolean;
  /** Takes the place of `text`. */
  attachment?: Attachment;
  properties: PropertyDraft[];
  priority: string;
  durable: boolean;
  timeToLiveSeconds: string;
  /** The value of a `datetime-local` field. */
  deliverAt: string;
}

export const BLANK_DRAFT: MessageDraft = {
  type: "text",
  text: "",
  isBase64: false,
  properties: [],
  priority: "4",
  durable: true,
  timeToLiveSeconds: "",
  deliverAt: "",
};

export function draftOf(original: Message): MessageDraft {
  const { body = null, bodyEncoding } = original;
  const type = original.type ?? "raw";
  const bytes = bodyBytes(original);
  const isEditable = body !== null && type !== "object" && bytes.length <= MAX_EDITABLE_BYTES;
  const text = isEditable ? (bodyEncoding === "text" ? body : readableText(bytes)) : undefined;
  const attachment = { name: "The original body", size: bytes.length, body, bodyEncoding };
  return {
    ...BLANK_DRAFT,
    type,
    ...(text === undefined ? { attachment } : { text }),
    properties: propertiesOf(original).map(({ name, type = "string", value }, key) => ({
      key,
      name,
      type,
      value: Object.is(value, -0) ? "-0" : String(value ?? ""),
    })),
    priority: String(original.priority),
    durable: original.durable,
  };
}

/** A text area turns every line ending into a line feed. This puts back those of a text that had only CRLF. */
export function keepLineEndings(before: string, edited: string): string {
  const hadOnlyCrlf = before.includes("\r\n") && !/(?<!\r)\n/.test(before);
  return hadOnlyCrlf ? edited.replace(/\r?\n/g, "\r\n") : edited;
}

export function isRepeated(property: PropertyDraft, all: PropertyDraft[]): boolean {
  return property.name !== "" && all.find(({ name }) => name === property.name) !== property;
}

export function newMessageOf(draft: MessageDraft): NewMessage {
  const { type, attachment, durable } = draft;
  const properties = draft.properties.filter(({ name, value }) => name !== "" || value !== "");
  const typedEncoding = type === "bytes" && draft.isBase64 ? "base64" : "text";
  return {
    type,
    body: attachment ? attachment.body : draft.text,
    bodyEncoding: attachment ? attachment.bodyEncoding : typedEncoding,
    properties: Object.fromEntries(
      properties.map(({ name, type, value }) => [name, type === "null" ? null : value]),
    ),
    propertyTypes: Object.fromEntries(properties.map(({ name, type }) => [name, type])),
    priority: Number(draft.priority),
    durable,
    timeToLiveSeconds: draft.timeToLiveSeconds ? Number(draft.timeToLiveSeconds) : undefined,
    deliverAt: draft.deliverAt ? new Date(draft.deliverAt).toISOString() : undefined,
  };
}
