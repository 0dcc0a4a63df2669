/** The server pings at once, so a stream that opens and says nothing is being buffered by a proxy. */
const FIRST_PING_MS = 5000;
/** Two pings missed, at 20 s each. */
const SILENCE_MS = 45_000;

/** Waits for a stream to speak or, when there is no stream, for the next attempt. Each wait ends the last. */
export class StreamTimer {
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly onSilence: () => void) {}

  opened(): void {
    this.after(FIRST_PING_MS, this.onSilence);
  }

  heard(): void {
    this.after(SILENCE_MS, this.onSilence);
  }

  after(delay: number, action: () => void): void {
    this.stop();
    this.#timer = setTimeout(action, delay);
  }

  stop(): void {
    clearTimeout(this.#timer);
  }
}
