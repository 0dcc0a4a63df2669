/** The search box's syntax: plain text, `id:…`, `corr:…`, `name=value` and `$.path=value`. */

import type { SearchCriteria } from "./searchView";

export const TERM_NAMES = {
  text: "Text",
  messageId: "Message id",
  correlationId: "Correlation id",
  property: "Property",
  jsonField: "JSON field",
};

export type TermKind = keyof typeof TERM_NAMES;
export type Terms = Partial<Record<TermKind, string>>;

/** Spaces divide words, except between double quotes. A quote with no partner is an ordinary character. */
const WORD = /(?:"[^"]*"|\S)+/g;

const unquoted = (text: string): string => /^"([^"]*)"$/.exec(text)?.[1] ?? text;

function readWord(word: string): [TermKind, string] {
  // A pasted JMS id brings its own prefix, which is part of it.
  if (/^ID:./.test(word)) return ["messageId", word];
  const [, prefix, id = ""] = /^(id|corr):(.+)$/is.exec(word) ?? [];
  if (prefix) return [prefix.toLowerCase() === "id" ? "messageId" : "correlationId", unquoted(id)];
  if (/^\$[.[]./.test(word)) return ["jsonField", word.replace(/^\$\.?/, "")];
  // Base64 ends in equals signs, and is no property.
  if (/^[\p{L}_][\p{L}\d_.$-]*=[^=]/u.test(word)) return ["property", word];
  return ["text", unquoted(word)];
}

/** The server takes one term of each kind, so a second is a mistake, and is never dropped in silence. */
export function readTerms(typed: string): { terms: Terms; mistake?: string } {
  const terms: Terms = {};
  let mistake: string | undefined;
  for (const [kind, value] of (typed.match(WORD) ?? []).map(readWord)) {
    if (!value.trim()) continue;
    if (terms[kind] === undefined) terms[kind] = value;
    else if (kind === "text") terms.text += ` ${value}`;
    else
      mistake ??= `${TERM_NAMES[kind]} is given twice. Keep one, or put the other in double quotes to search for it as text.`;
  }
  return { terms, mistake };
}

export function idTerm(id: string): string {
  if (/\s/.test(id)) return `id:"${id}"`;
  return /^ID:./.test(id) ? id : `id:${id}`;
}

/** A time alone is enough. */
export function isSearchable({ q = "", time, from, to }: SearchCriteria): boolean {
  const { terms, mistake } = readTerms(q);
  return !mistake && (Object.keys(terms).length > 0 || Boolean(time === "custom" ? (from ?? to) : time));
}
