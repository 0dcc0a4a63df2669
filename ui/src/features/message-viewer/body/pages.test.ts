import { expect, test } from "vitest";
import { hexPages, type Pages, textPages } from "./pages";

const all = ({ count, read }: Pages): string[] => Array.from({ length: count }, (_, index) => read(index));

test("text is parted at line ends where it can be, and never inside a character", () => {
  expect(all(textPages("one\ntwo\nthree", 10))).toEqual(["one\ntwo\n", "three"]);
  expect(all(textPages("ab😀😀c", 3))).toEqual(["ab😀", "😀c"]);
  expect(all(textPages(""))).toEqual([""]);
});

test("hex gives offsets across parts, and aligns a short last line", () => {
  const bytes = new Uint8Array(16_384 + 5);
  bytes.set([0x48, 0x69, 0x00, 0xff, 0x21], 16_384);
  expect(all(hexPages(bytes, 4))[1]).toBe("00004000  48 69 00 ff  Hi..\n00004004  21           !");
});
