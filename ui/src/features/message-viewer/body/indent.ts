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

export function indentJson(json: string): string {
  const token = /[{[]\s*[}\]]|["{}[\],:]|[^\s"{}[\],:]+/g;
  const parts: string[] = [];
  let depth = 0;
  for (let match = token.exec(json); match; match = token.exec(json)) {
    const [text] = match;
    if (text === '"') {
      token.lastIndex = endOfString(json, match.index);
      parts.push(json.slice(match.index, token.lastIndex));
    } else if (text === "{" || text === "[") parts.push(text, lineBreak(++depth));
    else if (text === "}" || text === "]") parts.push(lineBreak(--depth), text);
    else if (text === ",") parts.push(text, lineBreak(depth));
    else parts.push(text === ":" ? ": " : text);
  }
  return parts.join("");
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
