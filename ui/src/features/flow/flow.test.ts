import { expect, test } from "vitest";
import { csvRows } from "./csv";
import { readFlowView } from "./flowView";
import { awaitsRates, rateText, totalRate } from "./rates";
import { namesOf, type Route, routesOf } from "./routes";
import { rate, sampleFlow } from "./sampleFlow";
import { steadyOrder } from "./steadyOrder";
import { suggest } from "./suggestions";

test.each([
  [null, ""],
  [rate(null), "measuring…"],
  [rate(null, { estimated: true }), "measuring…"],
  [rate(0), "0/s"],
  [rate(125_400), "125K/s"],
  [rate(4.26, { measuring: true }), "≥ 4.3/s"],
  [rate(0.02, { measuring: true }), "> 0/s"],
  [rate(1200, { estimated: true }), "≈ 1,200/s"],
])("the rate %j reads %j", (given, text) => {
  expect(rateText(given)).toBe(text);
});

test("a sum with an unmeasured part is a least, and never 0", () => {
  expect(rateText(totalRate([rate(2), rate(null), null]))).toBe("≥ 2.0/s");
  expect(rateText(totalRate([rate(0), rate(null)]))).toBe("measuring…");
  expect(totalRate([null])).toBeUndefined();
});

test("rates are awaited until some client has one", () => {
  const flow = (sent: number | null) =>
    sampleFlow(
      [],
      [
        ["producer:p", "address:a", "send", sent],
        ["address:a", "queue:a", "route", 3],
      ],
    );
  expect([flow(null), flow(0), sampleFlow([])].map(awaitsRates)).toEqual([true, false, false]);
});

test("a link gives one focus, and only a limit that is offered", () => {
  expect(readFlowView({ queue: "q", client: "c", limit: "5000", as: "pie" })).toEqual({ queue: "q" });
  expect(readFlowView({ limit: "300", as: "table" })).toEqual({ limit: 300, as: "table" });
});

test("clients are in name order, before those that were summed up", () => {
  const producers = ["producer:3 more producers", "producer:p-10", "producer:p-9"];
  const routes = routesOf(sampleFlow([{ address: "address:a", producers }]));
  expect(routes.map((route) => namesOf(route.producers))).toEqual(["p-9, p-10, 3 more producers"]);
});

function routesAt(rates: Record<string, number>): Route[] {
  const paths = Object.entries(rates).map(([name, n]) => ({ address: `address:${name}`, inRate: rate(n) }));
  return routesOf(sampleFlow(paths));
}

test.each([
  ["a wobble moves nothing", { b: 11, a: 10, c: 1 }, false, "abc"],
  ["a surge rises", { c: 50, a: 10, b: 9 }, false, "cab"],
  ["a path that stops sinks", { b: 9, c: 1, a: 0 }, false, "bca"],
  ["a new path takes its place, and one that is gone leaves", { a: 10, d: 1.1, c: 1 }, false, "adc"],
  ["nothing moves under a reader", { d: 99, c: 50, a: 10, b: 9 }, true, "abcd"],
])("%s", (_, rates, held, order) => {
  const routes = steadyOrder(routesAt({ a: 10, b: 9, c: 1 }), routesAt(rates), held);
  expect(routes.map(({ address }) => address.name).join("")).toBe(order);
});

test("an export keeps figures apart from their doubts", () => {
  const path = { address: "address:a", target: "queue:q", consumers: ["consumer:c"] };
  const rates = { inRate: rate(2, { estimated: true }), outRate: rate(null) };
  const flow = sampleFlow([{ ...path, ...rates }], [], { "queue:q": ["Paused."], "consumer:c": ["Stuck."] });
  expect(csvRows(routesOf(flow))[1]?.slice(-5)).toEqual([
    2,
    "estimated",
    undefined,
    "measuring",
    "Paused. c: Stuck.",
  ]);
});

test("an exact name is suggested first, and any other text as a client last", () => {
  const { vertices } = sampleFlow([{ address: "address:pay.in", producers: ["producer:pay"] }]);
  const idle = [{ name: "repay", address: "pay.in", routingType: "ANYCAST" } as const];
  const offered = (text: string) => suggest(text, vertices, idle).map(({ kind, name }) => `${kind} ${name}`);
  expect(offered("pay")).toEqual(["client pay", "queue repay", "address pay.in"]);
  expect(offered("REP")).toEqual(["queue repay", "client REP"]);
});
