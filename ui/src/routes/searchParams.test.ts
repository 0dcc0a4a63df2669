import { expect, test } from "vitest";
import { parseSearch, readChoice, readList, readText, stringifySearch } from "./searchParams";

const NAMES = ["a,b", "a*", "a?b", 'a"b', "/a/b", "$sys.x", "a:b", "注文", "<b>x</b>", "123", "true"];
const LOOKALIKES = [
  "1e3",
  "007",
  "null",
  '"quoted"',
  "[1]",
  "a+b",
  "a b",
  "100%",
  "%41",
  "a&b=c",
  "#x",
  "..",
];

test.each([...NAMES, ...LOOKALIKES])("the name %s survives the URL", (name) => {
  const url = new URL(`http://console.test/queue${stringifySearch({ name })}`);
  expect(readText(parseSearch(url.search).name)).toBe(name);
});

test.each([[[]], [["a,b"]], [NAMES]])("the list %j survives the URL", (tick) => {
  expect(readList(parseSearch(stringifySearch({ tick })).tick)).toEqual(tick);
});

test("defaults leave the URL bare", () => {
  expect(stringifySearch({ q: undefined, tick: [] })).toBe("");
});

test("a choice that is not on offer is dropped", () => {
  expect(readChoice("name", ["name", "-name"])).toBe("name");
  expect(readChoice("colour", ["name", "-name"])).toBeUndefined();
});
