import type { Bytes } from "./bytes";

/** A long body is shown a part at a time, since a browser takes seconds to lay out megabytes. */
export interface Pages {
  count: number;
  read(index: number): string;
}

const PAGE_CHARACTERS = 40_000;
const PAGE_BYTES = 16_384;

function endOfPage(text: string, start: number, size: number): number {
  if (start + size >= text.length) return text.length;
  const afterLastLine = text.slice(start, start + size).lastIndexOf("\n") + 1;
  if (afterLastLine > size / 2) return start + afterLastLine;
  const splitsPair = (text.codePointAt(start + size - 1) ?? 0) > 0xffff;
  return start + size + Number(splitsPair);
}

export function textPages(text: string, size = PAGE_CHARACTERS): Pages {
  const starts = [0];
  for (let end = endOfPage(text, 0, size); end < text.length; end = endOfPage(text, end, size))
    starts.push(end);
  return { count: starts.length, read: (index) => text.slice(starts[index], starts[index + 1]) };
}

function hexLine(bytes: Bytes, offset: number, width: number): string {
  const row = [...bytes.subarray(offset, offset + width)];
  const digits = row.map((byte) => byte.toString(16).padStart(2, "0")).join(" ");
  const letters = row.map((byte) => (byte >= 0x20 && byte < 0x7f ? String.fromCharCode(byte) : ".")).join("");
  return `${offset.toString(16).padStart(8, "0")}  ${digits.padEnd(width * 3)} ${letters}`;
}

export function hexPages(bytes: Bytes, width: number): Pages {
  return {
    count: Math.max(1, Math.ceil(bytes.length / PAGE_BYTES)),
    read(index) {
      const start = index * PAGE_BYTES;
      const length = Math.ceil(Math.min(PAGE_BYTES, bytes.length - start) / width);
      return Array.from({ length }, (_, line) => hexLine(bytes, start + line * width, width)).join("\n");
    },
  };
}
