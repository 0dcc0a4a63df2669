import { expect, test } from "vitest";
import type { Message } from "@/api/schema.gen";
import { sampleMessage } from "@/features/messages/sampleMessage";
import { BLANK_DRAFT, draftOf, keepLineEndings, newMessageOf } from "./messageDraft";

const resent = (traits: Partial<Message>) => newMessageOf(draftOf(sampleMessage(traits)));

test.each<Partial<Message>>([
  { type: "text", body: "\ufeffa\r\nb\n\r", bodyEncoding: "text" },
  { type: "text", body: null, bodyEncoding: "text" },
  { type: "text", body: "x".repeat(600_000), bodyEncoding: "text" },
  { type: "bytes", body: "AP8=", bodyEncoding: "base64" },
  { type: "object", body: "", bodyEncoding: "base64" },
  { type: "map", body: '{"a":{"type":"long","value":"9007199254740993"}}', bodyEncoding: "text" },
])("an unedited $type body goes out as it came (%#)", (body) => {
  expect(resent(body)).toMatchObject(body);
});

test("bytes that are text can be edited, and stay bytes", () => {
  const draft = draftOf(sampleMessage({ type: "bytes", body: btoa("hello"), bodyEncoding: "base64" }));
  expect(newMessageOf({ ...draft, text: `${draft.text}!` })).toMatchObject({
    type: "bytes",
    body: "hello!",
    bodyEncoding: "text",
  });
});

test("properties keep their types and every digit", () => {
  const propertyTypes = { big: "long", none: "null", off: "boolean", zero: "double" } as const;
  expect(
    resent({ properties: { big: "9007199254740993", none: null, off: false, zero: -0 }, propertyTypes }),
  ).toMatchObject({
    properties: { big: "9007199254740993", none: null, off: "false", zero: "-0" },
    propertyTypes,
  });
});

test("a property row that was left blank is not sent", () => {
  const properties = [{ key: 1, name: "", type: "string" as const, value: "" }];
  expect(newMessageOf({ ...BLANK_DRAFT, properties }).properties).toEqual({});
});

test("an edit keeps CRLF where the text had nothing else", () => {
  expect(keepLineEndings("a\r\nb", "a\nb\nc")).toBe("a\r\nb\r\nc");
  expect(keepLineEndings("a\nb", "a\nb\nc")).toBe("a\nb\nc");
});
