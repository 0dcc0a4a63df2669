import { expect, test } from "vitest";
import { readableText } from "./bytes";
import { type Content, formatsOf } from "./formats";

test.each<[Partial<Content>, string]>([
  [{ text: '\ufeff {"a": 1}' }, "json"],
  [{ text: "[INFO] started" }, "text"],
  [{ text: '{"a": "cu', isCut: true }, "json"],
  [{ text: '{"a": "cu' }, "text"],
  [{ text: "<注文/>" }, "xml"],
  [{ text: "[2026-01-01 10:00] cut lo", isCut: true }, "text"],
  [{ text: "<3 you" }, "text"],
  [{ text: undefined }, "hex"],
  [{ text: "{}", type: "object" }, "hex"],
  [{ text: '{"a":{"type":"int","value":1}}', type: "map" }, "entries"],
  [{ text: '{"a":9007199254740993}', type: "map" }, "json"],
])("%j opens as %s", (content, format) => {
  expect(formatsOf({ type: "text", bytes: new Uint8Array(), text: "", isCut: false, ...content })[0]).toBe(
    format,
  );
});

test("bytes are text only if that text gives the same bytes back", () => {
  expect(readableText(Uint8Array.of(0xef, 0xbb, 0xbf, 0x61))).toBe("\ufeffa");
  expect(readableText(Uint8Array.of(0x61, 0xe6))).toBeUndefined();
});
