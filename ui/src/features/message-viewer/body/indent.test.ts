import { expect, test } from "vitest";
import { indentJson, indentXml } from "./indent";

test("JSON is laid out as JSON.stringify would", () => {
  const value = { a: [1, { b: 'x\\",{[:' }, [], {}], "c:": null, d: "ends in \\" };
  expect(indentJson(JSON.stringify(value))).toBe(JSON.stringify(value, null, 2));
  expect(indentJson(JSON.stringify(value, null, "\t"))).toBe(JSON.stringify(value, null, 2));
});

test("numbers, escapes and repeated keys stay as they were written", () => {
  expect(indentJson('{"n":9007199254740993,"n":1.10,"e":1E400,"s":"\\u00e9"}')).toBe(
    '{\n  "n": 9007199254740993,\n  "n": 1.10,\n  "e": 1E400,\n  "s": "\\u00e9"\n}',
  );
});

test("white space between tokens is replaced, wherever it is", () => {
  expect(indentJson(' { "a" : [ ] , "b" : 1 } ')).toBe('{\n  "a": [],\n  "b": 1\n}');
});

test("JSON that is cut short keeps what there is", () => {
  expect(indentJson('{"a":["b c')).toBe('{\n  "a": [\n    "b c');
});

test("deep nesting grows the text in proportion, not with its square", () => {
  expect(indentJson("[".repeat(20_000)).length).toBeLessThan(20_000 * 60);
  expect(indentXml("<a>".repeat(20_000)).length).toBeLessThan(20_000 * 60);
});

test("XML keeps text beside its tags, and markup inside values, comments and CDATA", () => {
  const xml = `<?xml version="1.0"?><a x="1>2"> <!-- <b> --><b>&e; 1</b><c/><d><![CDATA[</d>]]></d></a>`;
  expect(indentXml(xml).split("\n")).toEqual([
    '<?xml version="1.0"?>',
    '<a x="1>2">',
    "  <!-- <b> -->",
    "  <b>&e; 1</b>",
    "  <c/>",
    "  <d><![CDATA[</d>]]></d>",
    "</a>",
  ]);
  expect(indentXml('<a><b x="cut')).toBe('<a>\n  <b x="cut');
});
