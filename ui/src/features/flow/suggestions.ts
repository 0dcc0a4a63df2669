import type { FlowVertex, QueueKey } from "@/api/schema.gen";
import type { Focus } from "./flowView";
import { focusFor } from "./vertices";

const MOST_OF_A_KIND = 4;

export interface Suggestion extends Focus {
  /** It is only what was typed. */
  guessed?: true;
}

/**
 * What to offer for `text`: names in the flow, and stored queues, which may be too idle to be in it.
 * The flow leaves quiet clients out, so the text is also offered as a client's whole name.
 */
export function suggest(text: string, vertices: FlowVertex[], queues: QueueKey[]): Suggestion[] {
  const known = [
    ...vertices.flatMap((vertex) => focusFor(vertex) ?? []),
    ...queues.flatMap(({ name, address }): Focus[] => [
      { kind: "queue", name },
      { kind: "address", name: address },
    ]),
  ];
  const wanted = text.toLowerCase();
  const rank = (name: string): number => (name === text ? -1 : name.toLowerCase().indexOf(wanted));
  const matches = (["queue", "address", "client"] as const).flatMap((kind) => {
    const names = known.filter((each) => each.kind === kind).map(({ name }) => name);
    return [...new Set(names)]
      .filter((name) => name.toLowerCase().includes(wanted))
      .sort((a, b) => rank(a) - rank(b) || a.localeCompare(b))
      .slice(0, MOST_OF_A_KIND)
      .map((name) => ({ kind, name }));
  });
  const exact = matches.filter(({ name }) => name === text);
  if (exact.length > 0) return [...new Set([...exact, ...matches])];
  return text ? [...matches, { kind: "client", name: text, guessed: true }] : matches;
}
