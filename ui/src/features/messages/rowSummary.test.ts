import { expect, test } from "vitest";
import type { Message } from "@/api/schema.gen";
import { summarize } from "./rowSummary";
import { sampleMessage } from "./sampleMessage";

const bytes = (binary: string): Partial<Message> => ({
  type: "bytes",
  bodyEncoding: "base64",
  body: btoa(binary),
});

test.each<[Partial<Message>, string, boolean]>([
  [{ body: "{\n  a\n}" }, "{ a }", true],
  [{ body: "" }, "Empty", false],
  [{ body: null }, "No body", false],
  [{ body: null, bodyTruncated: true }, "Body not read", false],
  [bytes("plain"), "plain", true],
  [{ ...bytes("cut \xe6\xb3"), bodyTruncated: true }, "cut", true],
  [bytes("\x00\x01"), "Binary data", false],
  [bytes("\x1f\x8b\x08"), "Gzip data", false],
  [{ ...bytes("text"), type: "object" }, "Java object", false],
  [{ state: "inFlight", properties: { __AMQ_CID: "x", region: "eu" } }, "region=eu", true],
])("%j reads as %s", (traits, text, quoted) => {
  expect(summarize(sampleMessage(traits))).toEqual({ text, quoted });
});
