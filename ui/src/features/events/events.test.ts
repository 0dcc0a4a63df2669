import { expect, onTestFinished, test, vi } from "vitest";
import type { EventCriteria } from "@/api/events";
import type { BrokerEvent } from "@/api/schema.gen";
import { eventsToCsv } from "./csv";
import { gapOf, lookOf } from "./eventTypes";
import { criteriaOf, isFiltered, readEventView } from "./eventView";
import { BATCH_MS, followEvents } from "./followEvents";
import { matcherOf } from "./matches";
import { type Arrival, extend, isBehind, MAX_TAILED, tailAfter } from "./tail";

const AT = "2026-03-01T10:00:00.000Z";
const event = (id: number, fields: Partial<BrokerEvent> = {}): BrokerEvent => ({
  id,
  at: AT,
  type: "CONSUMER_SLOW",
  properties: {},
  ...fields,
});
const idsOf = (arrivals: Arrival[]) => arrivals.map(({ id }) => id);
const always = () => true;

test("a pause and an open event are no filters", () => {
  expect(isFiltered(readEventView({ paused: "true", event: "7", time: "2h" }))).toBe(false);
  expect(criteriaOf(readEventView({ queue: "q", time: "15m" }))).toEqual({ queue: "q", lastMs: 900_000 });
});

test.each<[EventCriteria, boolean]>([
  [{ type: "security, consumer" }, true],
  [{ type: "consumer_slow" }, true],
  [{ type: "cons,CONSUMER_CLOSED" }, false],
  [{ type: " , " }, true],
  [{ node: "east" }, true],
  [{ node: "n1" }, true],
  [{ node: "west" }, false],
  [{ queue: "orders" }, false],
  [{ queue: "orders.eu", address: "orders" }, true],
  [{ q: " PICK " }, true],
  [{ q: "to-west" }, true],
  [{ q: "slow" }, false],
  [{ from: AT }, true],
  [{ to: AT }, false],
  [{ lastMs: 999 }, false],
  [{ lastMs: 1000 }, true],
])("the tail filters as the server does: %o", (criteria, expected) => {
  const matches = matcherOf(criteria, [{ node: "n1", nodeName: "east" }], Date.parse(AT) + 1000);
  const fields = { node: "n1", queue: "orders.eu", name: "to-west", address: "orders", clientId: "Picker-1" };
  expect(matches(event(1, fields))).toBe(expected);
});

test("a tail takes each event once, and moves past those that do not match", () => {
  const arrivals = [5, 6, 7, 7, 8, 9].map((id) => event(id));
  const tail = extend(tailAfter(5), arrivals, ({ id }) => id !== 9);
  expect([idsOf(extend(tail, arrivals, always).events), tail.lastId]).toEqual([[8, 7, 6], 9]);
  expect(isBehind(tail)).toBe(false);
});

test("a tail that is full or was skipped only counts, so it has no hole", () => {
  const flood = Array.from({ length: MAX_TAILED + 3 }, (_, index) => event(index + 1));
  const full = extend(tailAfter(0), flood, always);
  expect([full.events.length, full.events[0]?.id, full.unkept]).toEqual([MAX_TAILED, MAX_TAILED, 3]);

  const skipped = extend(tailAfter(0), [event(1), { id: 9, missed: 8 }, event(10)], always);
  expect(skipped).toEqual({ events: [event(1)], lastId: 10, missed: 8, unkept: 1 });
});

test("a stream that breaks or falls silent resumes after its last event", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const open = new Set<Source>();
  class Source extends EventTarget {
    constructor(readonly url: string) {
      super();
      open.add(this);
    }
    close = () => open.delete(this);
  }
  vi.stubGlobal("EventSource", Source);
  const send = (type: string, data: object = {}, lastEventId = "") =>
    [...open][0]?.dispatchEvent(new MessageEvent(type, { data: JSON.stringify(data), lastEventId }));
  const places = () => [...open].map(({ url }) => url.split("lastEventId=")[1]);
  const batches: number[][] = [];
  const onFailures = vi.fn();
  const stop = followEvents("c", 4, { onArrivals: (batch) => batches.push(idsOf(batch)), onFailures });

  send("events", event(5));
  send("events", event(6));
  send("error");
  vi.advanceTimersByTime(1000);
  expect(places()).toEqual(["6"]);
  send("ping");
  send("missed", { count: 3 }, "9");
  vi.advanceTimersByTime(BATCH_MS + 46_000);
  expect([places(), batches, onFailures.mock.calls.flat()]).toEqual([["9"], [[5, 6], [9]], [1, 0, 1]]);
  stop();
  expect([open.size, vi.getTimerCount()]).toEqual([0, 0]);
});

test("events are put in words, even a type that is new to the console", () => {
  const divert = event(1, {
    type: "BINDING_ADDED",
    properties: { _AMQ_Binding_Type: 2, _AMQ_RoutingName: "d" },
  });
  expect([divert, event(1, { type: "ACCEPTOR_STARTED" })].map(lookOf)).toEqual([
    { label: "Divert created" },
    { label: "Acceptor started" },
  ]);
  expect(gapOf(event(1, { type: "EVENTS_DROPPED", properties: { count: 1200 } }))).toMatch(/^1,200 events/);
});

test("the export neutralises a formula, and holds the properties", () => {
  expect(eventsToCsv([event(1, { clientId: "=1", properties: { a: 1 } })]).split("\r\n")[1]).toBe(
    `1,${AT},CONSUMER_SLOW,,,,,,"'=1",,,,,,"{""a"":1}"`,
  );
});
