import { expect, test } from "vitest";
import { recipients } from "./reach";

test("the defaults stand in only when none of a rule's own channels is on", () => {
  const channels = [
    { id: "default", enabled: true, default: true },
    { id: "own", enabled: true, default: false },
    { id: "off", enabled: false, default: true },
  ].map((channel) => ({ ...channel, name: channel.id, kind: "webhook" as const }));
  const told = (ids: string[]): string[] => recipients(ids, channels).map(({ id }) => id);
  expect([[], ["own", "off"], ["off"]].map(told)).toEqual([["default"], ["own"], ["default"]]);
});
