import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Connection, type ConnectionState } from "./connection";

class FakeSource extends EventTarget {
  static opened: FakeSource[] = [];
  closed = false;

  constructor() {
    super();
    FakeSource.opened.push(this);
  }

  close(): void {
    this.closed = true;
  }
}

function emit(name: string, data: object = {}): void {
  FakeSource.opened.at(-1)?.dispatchEvent(new MessageEvent(name, { data: JSON.stringify(data) }));
}

function connect() {
  const states: ConnectionState[] = [];
  const listener = {
    onState: (state: ConnectionState) => void states.push(state),
    onChange: vi.fn(),
    onRefreshAll: vi.fn(),
    onAccess: vi.fn(),
    isServerUp: vi.fn(async () => true),
  };
  return { connection: new Connection("/stream", listener), listener, state: () => states.at(-1) };
}

async function failTwice(): Promise<void> {
  emit("error");
  await vi.advanceTimersByTimeAsync(1000);
  emit("error");
  await vi.advanceTimersByTimeAsync(0);
}

beforeEach(() => {
  FakeSource.opened = [];
  vi.useFakeTimers();
  vi.stubGlobal("EventSource", FakeSource);
});

afterEach(() => vi.useRealTimers());

test("passes on a change of rights", () => {
  const { listener } = connect();
  emit("access");
  expect(listener.onAccess).toHaveBeenCalledOnce();
});

test("is live from the first ping, and passes events on", () => {
  const { listener, state } = connect();
  expect(state()).toBe("connecting");
  emit("ping");
  emit("queues", { topic: "queues", clusterId: "c1" });
  expect(state()).toBe("live");
  expect(listener.onChange).toHaveBeenCalledExactlyOnceWith("queues", "c1");
});

test("refreshes every 15 s while live, since data ages with no event", async () => {
  const { listener } = connect();
  emit("ping");
  await vi.advanceTimersByTimeAsync(30_000);
  expect(listener.onRefreshAll).toHaveBeenCalledTimes(3);
});

test("reconnects after one failure without polling, then refreshes", async () => {
  const { listener, state } = connect();
  emit("ping");
  emit("error");
  expect(state()).toBe("connecting");
  await vi.advanceTimersByTimeAsync(1000);
  emit("ping");
  expect(listener.isServerUp).not.toHaveBeenCalled();
  expect(listener.onRefreshAll).toHaveBeenCalledTimes(2);
});

test("polls every 5 s after two failures, and keeps trying the stream", async () => {
  const { listener, state } = connect();
  await failTwice();
  expect(state()).toBe("polling");
  await vi.advanceTimersByTimeAsync(20_000);
  expect(listener.onRefreshAll).toHaveBeenCalledTimes(5);
  expect(FakeSource.opened.length).toBeGreaterThan(3);
});

test("stops polling once the stream is back", async () => {
  const { listener, state } = connect();
  await failTwice();
  await vi.advanceTimersByTimeAsync(2000);
  emit("ping");
  await vi.advanceTimersByTimeAsync(20_000);
  expect(state()).toBe("live");
  expect(listener.isServerUp).toHaveBeenCalledTimes(1);
});

test("is offline while polls fail too", async () => {
  const { listener, state } = connect();
  listener.isServerUp.mockResolvedValueOnce(false);
  await failTwice();
  expect(state()).toBe("offline");
  await vi.advanceTimersByTimeAsync(5000);
  expect(state()).toBe("polling");
});

test("treats a stream that goes silent as failed", async () => {
  const { state } = connect();
  emit("ping");
  await vi.advanceTimersByTimeAsync(45_000);
  expect(FakeSource.opened[0]?.closed).toBe(true);
  expect(state()).toBe("connecting");
});

test("falls back to polling behind a proxy that buffers the stream", async () => {
  const { state } = connect();
  await vi.advanceTimersByTimeAsync(11_000);
  expect(state()).toBe("polling");
});

test("leaves no timer behind when closed", async () => {
  const { connection } = connect();
  await failTwice();
  connection.close();
  expect(vi.getTimerCount()).toBe(0);
});
