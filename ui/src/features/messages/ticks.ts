/** Ticked messages in the URL, where each node is named once: `NODE_12.13.14`. */
import { messageKey } from "./messageView";

/** Servers and proxies cut a URL off at some kilobytes. A filter selects more. */
export const MAX_TICKED = 500;

interface Tickable {
  node: string;
  id: string;
}

export function writeTicks(messages: Tickable[]): string[] | undefined {
  const ids = new Map<string, string[]>();
  for (const { node, id } of messages.slice(0, MAX_TICKED)) ids.set(node, [...(ids.get(node) ?? []), id]);
  return ids.size > 0 ? [...ids].map(([node, own]) => messageKey({ node, id: own.join(".") })) : undefined;
}

/** Only listed messages count as ticked, so that nothing out of sight is ever acted on. */
export function readTicks<Listed extends Tickable>(tick: string[] | undefined, listed: Listed[]): Listed[] {
  const keys = new Set(
    tick?.flatMap((entry) => {
      const end = entry.lastIndexOf("_");
      const ids = entry.slice(end + 1).split(".");
      return ids.map((id) => messageKey({ node: entry.slice(0, end), id }));
    }),
  );
  return listed.filter((message) => keys.has(messageKey(message)));
}

/** Flips `target`, and gives the same state to every message between it and `anchor`. */
export function toggleRange<Listed>(
  listed: Listed[],
  ticked: Listed[],
  target: Listed,
  anchor = target,
): Listed[] {
  const end = listed.indexOf(target);
  const start = listed.includes(anchor) ? listed.indexOf(anchor) : end;
  const range = new Set(listed.slice(Math.min(start, end), Math.max(start, end) + 1));
  const others = ticked.filter((message) => !range.has(message));
  return ticked.includes(target) ? others : [...others, ...range];
}
