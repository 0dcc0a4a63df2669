/** The server gives every viewer the same answer for this long. */
const SHARED_MS = 5000;
const GAP_MS = SHARED_MS + 500;

/**
 * Turns signals into reads that are never closer than an answer is shared for. A read soon after a signal
 * may be given an answer from before it, so another follows.
 */
export function createPacer(read: () => Promise<unknown>): { signal(): void; stop(): void } {
  let signalledAt = 0;
  let running = false;
  let stopped = false;

  async function run(): Promise<void> {
    running = true;
    let askedAt: number;
    do {
      askedAt = Date.now();
      await read();
      await new Promise((resolve) => setTimeout(resolve, GAP_MS));
    } while (!stopped && signalledAt > askedAt - SHARED_MS);
    running = false;
  }

  return {
    signal() {
      signalledAt = Date.now();
      if (!running) void run();
    },
    stop() {
      stopped = true;
    },
  };
}
