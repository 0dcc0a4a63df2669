import { expect, test } from "vitest";
import type { Marker } from "@/api/schema.gen";
import { type Chart, gapsOf, type Line, ticksOf } from "./chart";
import { stepAfterKey } from "./cursor";
import { periodOf, readHistoryView, scaled, zoomTo } from "./historyView";
import { bunchMarkers } from "./markers";
import { stepAt, timeAt } from "./steps";
import { fromFirstData } from "./trim";
import { BYTES, COUNT, PERCENT } from "./units";
import { describeChart, namingTarget, readingOf } from "./wording";

const axis = { from: "2026-01-01T00:00:00Z", to: "2026-01-01T00:00:50Z", stepSeconds: 10, points: 5 };
const START = Date.parse(axis.from);
const line = (max: Line["max"], rest: Partial<Line> = {}): Line => ({ label: "east", look: 0, max, ...rest });
const chart = (lines: Line[], unit = COUNT): Chart => ({ title: "Depth", unit, lines });

test("a zoom needs both ends in order, and keeps the range to return to", () => {
  const view = readHistoryView({ range: "24h", from: axis.from, to: axis.to });
  expect(periodOf(view)).toEqual({ from: "2026-01-01T00:00:00.000Z", to: "2026-01-01T00:00:50.000Z" });
  for (const ends of [{ from: axis.to, to: axis.from }, { from: axis.from }, { from: "soon", to: axis.to }]) {
    expect(periodOf(readHistoryView({ range: "24h", ...ends }))).toEqual({ lastSeconds: 86_400 });
  }
  expect(periodOf(readHistoryView({ range: "constructor" }))).toEqual({ lastSeconds: 3600 });
});

test("a zoom is at least 30 s long, and never reaches past now", () => {
  const at = (seconds: number): string => new Date(seconds * 1000).toISOString();
  expect(zoomTo([99_000, 101_000], 500_000)).toEqual({ from: at(85), to: at(115) });
  expect(zoomTo([100_000, 300_000], 250_000)).toEqual({ from: at(50), to: at(250) });
  expect(scaled([0, 100], 0.5, 100)).toEqual([50, 100]);
});

test("the cursor stays on the axis", () => {
  expect([-1, 0.39, 0.4, 2].map((share) => stepAt(axis, timeAt(axis, share)))).toEqual([0, 1, 2, 4]);
  expect(stepAt(axis, START - 1)).toBe(0);
  expect(["Home", "ArrowRight", "a"].map((key) => stepAfterKey(key, 4, axis))).toEqual([0, 4, undefined]);
});

test("a gap is a step with no figure, whatever the limit, and 0 is a figure", () => {
  const lines = [line([0, null, null, 1, null]), line([null, 2, null, 1, null])];
  const limit = line([9, 9, 9, 9, 9], { look: "limit" });
  expect(gapsOf(chart([...lines, limit]), 5)).toEqual([false, false, true, false, true]);
});

test("scales start at 0, count in whole numbers, and leave out a distant limit", () => {
  expect(ticksOf(chart([line([null])]))).toEqual([0, 1]);
  expect(ticksOf(chart([line([2])]))).toEqual([0, 1, 2]);
  expect(ticksOf(chart([line([5845])]))).toEqual([0, 2000, 4000, 6000]);
  expect(ticksOf(chart([line([3])], PERCENT))).toEqual([0, 25, 50, 75, 100]);
  const topWith = (used: number) =>
    ticksOf(chart([line([used]), line([65_536], { look: "limit" })], BYTES)).at(-1);
  expect([topWith(4096), topWith(40_000)]).toEqual([4096, 65_536]);
});

test("words tell unknown from 0, and give a step's extremes", () => {
  const depth = line([0, null, 1200, 7, 7], { min: [0, null, 3, 7, 7] });
  expect([0, 1, 2].map((step) => readingOf(depth, step, COUNT))).toEqual(["0", "unknown", "3–1,200"]);
  expect(describeChart(chart([depth]), axis)).toBe("east: from 0 to 7, lowest 0, highest 1,200. 1 gap.");
});

const marker = (seconds: number, kind: Marker["kind"] = "action"): Marker => ({
  at: new Date(START + seconds * 1000).toISOString(),
  kind,
  summary: "",
});

test("markers that would overlap are drawn as the gravest of them", () => {
  const markers = [marker(10), marker(12, "failover"), marker(14), marker(40)];
  expect(bunchMarkers(markers, axis, 0.1)).toEqual([
    { gravest: markers[1], count: 3 },
    { gravest: markers[3], count: 1 },
  ]);
});

test("a node's chart names an action's target once, and never by a bare id", () => {
  const said = (target: string, summary: string) => namingTarget({ ...marker(0), target, summary }).summary;
  expect(said("orders", "12 purged.")).toBe("orders: 12 purged.");
  expect(said("orders", "Pauses orders.")).toBe("Pauses orders.");
  expect(said("fda56031-dfd5-47a1-a75b-5c297c2e3a91", "Puts shop in prod.")).toBe("Puts shop in prod.");
});

test("a range starts at its first figure or marker, and keeps later gaps and eight steps", () => {
  const long = { ...axis, stepSeconds: 1, points: 50 };
  function kept(known: number[], markers: Marker[] = []) {
    const values = Array.from({ length: 50 }, (_, step) => (known.includes(step) ? 0 : null));
    const { axis: shown, charts } = fromFirstData({ axis: long, charts: [chart([line(values)])] }, markers);
    return [(Date.parse(shown.from) - START) / 1000, shown.points, charts[0]?.lines[0]?.max.indexOf(0)];
  }
  expect(kept([20, 49])).toEqual([20, 30, 0]);
  expect(kept([20], [marker(15)])).toEqual([15, 35, 5]);
  expect(kept([49])).toEqual([42, 8, 7]);
  expect(kept([])).toEqual([0, 50, -1]);
});
