import type { Sparkline } from "@/api/schema.gen";

export type Held = Sparkline | "failed" | undefined;
type Read = (queues: string[]) => Promise<Sparkline[]>;

/** Rows that are only scrolled past are never asked for. */
export const SETTLE_MS = 150;
export const REFRESH_MS = 30_000;
/** The server's limit, and a query string that proxies accept. */
const [MOST_QUEUES, MOST_CHARACTERS] = [100, 6000];
const MOST_KEPT = 2000;

function batchesOf(queues: string[]): string[][] {
  const batches: string[][] = [];
  let characters = 0;
  for (const queue of queues) {
    const length = `${new URLSearchParams({ queue })}&`.length;
    const batch = batches.at(-1);
    const fits = batch && batch.length < MOST_QUEUES && characters + length <= MOST_CHARACTERS;
    if (fits) batch.push(queue);
    else batches.push([queue]);
    characters = (fits ? characters : 0) + length;
  }
  return batches;
}

/** Reads the sparklines of the rows that are drawn, together. A query for each row would slow scrolling. */
export class SparklineStore {
  readonly #held = new Map<string, { askedAt: number; line: Held }>();
  readonly #watchers = new Map<() => void, string>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly read: Read) {}

  get(queue: string): Held {
    return this.#held.get(queue)?.line;
  }

  watch(queue: string, notify: () => void): () => void {
    this.#watchers.set(notify, queue);
    this.#loadIn(SETTLE_MS);
    return () => {
      this.#watchers.delete(notify);
      if (this.#watchers.size === 0) clearTimeout(this.#timer);
    };
  }

  #loadIn(milliseconds: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#load(), milliseconds);
  }

  #load(): void {
    // Looked at often, so that a tab that was hidden soon catches up.
    this.#loadIn(REFRESH_MS / 10);
    if (document.hidden) return;
    const watched = new Set(this.#watchers.values());
    if (this.#held.size > MOST_KEPT) {
      for (const queue of this.#held.keys()) if (!watched.has(queue)) this.#held.delete(queue);
    }
    const askedAt = Date.now();
    const due = [...watched].filter((queue) => askedAt - (this.#held.get(queue)?.askedAt ?? 0) >= REFRESH_MS);
    for (const queue of due) this.#held.set(queue, { askedAt, line: this.get(queue) });
    for (const batch of batchesOf(due)) void this.#ask(batch, askedAt);
  }

  async #ask(queues: string[], askedAt: number): Promise<void> {
    const lines = await this.read(queues).catch(() => []);
    queues.forEach((queue, index) => {
      if (this.#held.get(queue)?.askedAt === askedAt)
        this.#held.set(queue, { askedAt, line: lines[index] ?? "failed" });
    });
    for (const notify of this.#watchers.keys()) notify();
  }
}
