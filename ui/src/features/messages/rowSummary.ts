import type { Message } from "@/api/schema.gen";
import { fromBase64, isGzip, readableText } from "@/features/message-viewer/body/bytes";

const SHOWN_CHARACTERS = 240;

export interface RowSummary {
  text: string;
  /** The text is the message's own, and not our words about it. */
  quoted: boolean;
}

const said = (text: string): RowSummary => ({ text, quoted: false });

function quote(text: string): RowSummary {
  const line = text.replace(/\s+/g, " ").trim().slice(0, SHOWN_CHARACTERS);
  return line ? { text: line, quoted: true } : said(text ? "White space" : "Empty");
}

/** One line that tells a message from its neighbours. */
export function summarize(message: Message): RowSummary {
  const { body, type } = message;
  if (message.state !== "ready") return quoteProperties(message);
  if (type === "object") return said("Java object");
  if (body == null) return said(message.bodyTruncated ? "Body not read" : "No body");
  if (message.bodyEncoding === "text") return quote(body);
  const bytes = fromBase64(body);
  if (isGzip(bytes)) return said("Gzip data");
  const text = readableText(bytes, message.bodyTruncated);
  return text === undefined ? said("Binary data") : quote(text);
}

/** The broker gives no body for these, so the producer's own properties stand in. */
function quoteProperties({ properties }: Message): RowSummary {
  const own = Object.entries(properties).filter(([name]) => !/^_+AMQ_/.test(name));
  return own.length > 0
    ? quote(own.map(([name, value]) => `${name}=${value}`).join(", "))
    : said("No properties");
}
