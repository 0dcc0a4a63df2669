/**
 * Keeps the console told of changes: by the event stream while it works, and by polling while it does not.
 * An event only means "look again", so after any gap we look at everything.
 */

import type { Signal, Topic } from "@/api/schema.gen";
import { StreamTimer } from "./streamTimer";

export type ConnectionState = "connecting" | "live" | "polling" | "offline";

export interface ConnectionListener {
  onState(state: ConnectionState): void;
  onChange(topic: Topic, clusterId: string): void;
  /** Changes may have been missed, or data may have aged with no event. */
  onRefreshAll(): void;
  /** The user's rights changed. */
  onAccess?(): void;
  /** Whether the server answers an ordinary request. */
  isServerUp(): Promise<boolean>;
}

/** Those that are signals. The URL decides which of them the server sends. */
const TOPICS: Topic[] = [
  "topology",
  "health",
  "queues",
  "findings",
  "alerts",
  "runs",
  "consumers",
  "sessions",
  "connections",
];
const FAILURES_BEFORE_POLLING = 2;
const POLL_MS = 5000;
const LIVE_REFRESH_MS = 15_000;
const RETRY_MS = { first: 1000, longest: 10_000 };

export class Connection {
  #source: EventSource | undefined;
  #state: ConnectionState = "connecting";
  #failures = 0;
  #closed = false;
  readonly #streamTimer = new StreamTimer(() => this.#fail());
  #refreshTimer: ReturnType<typeof setInterval> | undefined;

  constructor(
    private readonly url: string,
    private readonly listener: ConnectionListener,
  ) {
    this.#enter("connecting");
    this.#connect();
  }

  close(): void {
    this.#closed = true;
    this.#source?.close();
    this.#streamTimer.stop();
    clearInterval(this.#refreshTimer);
  }

  #connect(): void {
    const source = new EventSource(this.url);
    this.#source = source;
    this.#streamTimer.opened();
    source.addEventListener("error", () => this.#fail());
    source.addEventListener("ping", () => this.#hear());
    source.addEventListener("access", () => this.listener.onAccess?.());
    for (const topic of TOPICS) {
      source.addEventListener(topic, (event: MessageEvent<string>) => {
        this.#hear();
        const { clusterId } = JSON.parse(event.data) as Signal;
        this.listener.onChange(topic, clusterId);
      });
    }
  }

  #hear(): void {
    this.#failures = 0;
    this.#streamTimer.heard();
    if (this.#state === "live") return;
    this.#enter("live");
    this.#refreshEvery(LIVE_REFRESH_MS, () => this.listener.onRefreshAll());
  }

  #fail(): void {
    // The browser's own retry gives up for good on an HTTP error, so we always do the retrying.
    this.#source?.close();
    this.#failures += 1;
    if (this.#failures < FAILURES_BEFORE_POLLING) this.#enter("connecting");
    if (this.#failures === FAILURES_BEFORE_POLLING) this.#refreshEvery(POLL_MS, () => void this.#poll());
    const backOff = Math.min(RETRY_MS.first * 2 ** (this.#failures - 1), RETRY_MS.longest);
    // Jitter keeps a restarted server from meeting every console at the same instant.
    this.#streamTimer.after(backOff * (0.5 + Math.random() / 2), () => this.#connect());
  }

  async #poll(): Promise<void> {
    const up = await this.listener.isServerUp();
    if (this.#closed || this.#failures < FAILURES_BEFORE_POLLING) return;
    this.#enter(up ? "polling" : "offline");
    this.listener.onRefreshAll();
  }

  #enter(state: ConnectionState): void {
    this.#state = state;
    this.listener.onState(state);
  }

  #refreshEvery(interval: number, refresh: () => void): void {
    clearInterval(this.#refreshTimer);
    this.#refreshTimer = setInterval(refresh, interval);
    refresh();
  }
}
