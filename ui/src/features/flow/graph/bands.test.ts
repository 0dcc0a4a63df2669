import { expect, test } from "vitest";
import { routesOf } from "../routes";
import { sampleFlow } from "../sampleFlow";
import { layBands } from "./bands";
import { cardAfterKey } from "./cardAfterKey";
import { lanesFor } from "./lanes";

const lanes = lanesFor(1200);
const news = { address: "address:news", producers: ["producer:p"] };
const flow = sampleFlow(
  [
    { ...news, via: ["hop:h"], target: "queue:one", consumers: ["consumer:c"], exits: ["address:DLQ"] },
    { address: "address:DLQ", target: "queue:DLQ" },
    { ...news, via: ["hop:h"], target: "queue:two", consumers: ["consumer:c", "bridge:b"] },
    { ...news, via: ["divert:d"], target: "address:news" },
    { address: "address:nowhere", producers: ["producer:p"] },
  ],
  [
    ["address:news", "queue:one", "route", 5],
    ["hop:h", "queue:one", "route", 4],
    ["hop:h", "queue:two", "route", 1],
    ["divert:d", "address:news", "route", 1],
    ["queue:one", "address:DLQ", "deadLetter", 2],
  ],
  { "queue:one": ["Falling behind. ".repeat(6)], "consumer:c": ["Stuck.", "Gone."] },
);
const bands = layBands(routesOf(flow), lanes);

test("an address has one band, in the place of its busiest path", () => {
  expect(bands.map(({ address }) => address.name)).toEqual(["news", "DLQ", "nowhere"]);
});

test("cards have keys of their own, and neither overlap nor leave their band", () => {
  const keys = bands.flatMap(({ cards }) => cards.map(({ key }) => key));
  expect(new Set(keys).size).toBe(keys.length);
  for (const { cards, height } of bands) {
    for (const card of cards) {
      const below = cards.filter((other) => other !== card && other.lane === card.lane && other.y >= card.y);
      expect(card.y + card.height).toBeLessThan(Math.min(height, ...below.map(({ y }) => y)));
    }
  }
});

test("a hop is drawn for each queue that it feeds, with that queue's share", () => {
  const hops = bands[0]?.cards.filter(({ vertex }) => vertex.kind === "hop");
  expect(hops?.map(({ edge }) => edge?.rate?.perSecond)).toEqual([4, 1]);
});

test("a dead-letter address shows the queue that feeds it, without that queue's faults", () => {
  expect(bands[1]?.cards[0]).toMatchObject({ vertex: { name: "one" }, note: "Dead letters", faults: [] });
});

test("arrows follow a straight wire past its hop, and a lane into the next band", () => {
  const walk = (keys: string[]) =>
    keys.reduce((card, key) => card && cardAfterKey(key, card, bands), bands[0]?.cards[0])?.vertex.id;
  expect(walk(["ArrowRight", "ArrowRight"])).toBe("queue:one");
  expect(walk(["ArrowRight", "ArrowDown"])).toBe("address:DLQ");
  expect(walk(["ArrowLeft", "ArrowUp"])).toBe("producer:p");
  expect(walk(["Tab"])).toBeUndefined();
});
