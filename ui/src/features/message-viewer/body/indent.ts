/**
 * These lay a document out without parsing its values, so every number and escape shows exactly as it
 * was sent, and a body that is cut short can still be read.
 */

/** Deeper levels line up with this one, or a body of nothing but brackets would grow with its square. */
const MAX_DEPTH = 24;
const BREAKS = Array.from({ length: MAX_DEPTH + 1 }, (_, depth) => `\n${"  ".repeat(depth)}`);

function lineBreak(depth: number): string {
  return BREAKS[Math.max(0, Math.min(depth, MAX_DEPTH))] ?? "";
}

function endOfString(json: string, start: number): number {
  let at = start + 1;
  while (at < json.length && json[at] !== '"') at += json[at] === "\\" ? 2 : 1;
  return at + 1;
}

const SPACES = " \n\r\t\ufeff";

function skipSpaces(json: string, start: number): number {
  let at = start;
  while (at < json.length && SPACES.includes(json.charAt(at))) at++;
  return at;
}

export function indentJson(json: string): string {
  const parts: string[] = [];
  let depth = 0;
  let copied = skipSpaces(json, 0);
  // Text is copied in runs, from one gap to the next, which keeps megabytes quick.
  function gap(at: number, filler: string): void {
    parts.push(json.slice(copied, at), filler);
    copied = skipSpaces(json, at);
  }
  for (let at = copied; at < json.length; at = Math.max(at + 1, copied)) {
    const sign = json.charAt(at);
    if (sign === '"') at = endOfString(json, at) - 1;
    else if (sign === ",") gap(at + 1, lineBreak(depth));
    else if (sign === ":") gap(at + 1, " ");
    else if (sign === "}" || sign === "]") gap(at, lineBreak(--depth));
    else if (sign === "{" || sign === "[") {
      const next = skipSpaces(json, at + 1);
      const isEmpty = json[next] === "}" || json[next] === "]";
      gap(at + 1, isEmpty ? "" : lineBreak(++depth));
      if (isEmpty) at = next;
    } else if (sign <= " " && SPACES.includes(sign)) gap(at, "");
  }
  return parts.join("") + json.slice(copied);
}

const XML_SECTIONS = [
  ["<!--", "-->"],
  ["<![CDATA[", "]]>"],
  ["<?", "?>"],
] as const;

function endOfXmlToken(xml: string, start: number): number {
  const after = (mark: string, from: number): number => {
    const at = xml.indexOf(mark, from);
    return at < 0 ? xml.length : at + mark.length;
  };
  if (xml[start] !== "<") return xml.includes("<", start) ? xml.indexOf("<", start) : xml.length;
  const section = XML_SECTIONS.find(([opening]) => xml.startsWith(opening, start));
  if (section) return after(section[1], start);
  let at = start;
  // An attribute's value may hold a `>`.
  while (at < xml.length && xml[at] !== ">") {
    const sign = xml[at];
    at = sign === '"' || sign === "'" ? after(sign, at + 1) : at + 1;
  }
  return at + 1;
}

export function indentXml(xml: string): string {
  const parts: string[] = [];
  let depth = 0;
  // An element that holds only text stays on one line.
  let isInLeaf = false;
  for (let start = 0, end = 0; start < xml.length; start = end) {
    end = endOfXmlToken(xml, start);
    const token = xml.slice(start, end);
    if (token.trim() === "") continue;
    const isText = token[0] !== "<" || token.startsWith("<![CDATA[");
    const closes = token.startsWith("</");
    const opens = !isText && !closes && !/^<[!?]/.test(token) && !token.endsWith("/>");
    if (closes) depth--;
    if (parts.length > 0 && !(isInLeaf && (isText || closes))) parts.push(lineBreak(depth));
    parts.push(token);
    if (opens) depth++;
    isInLeaf = opens || (isInLeaf && isText);
  }
  return parts.join("");
}
