import { expect, test } from "vitest";
import { matchesSearch } from "./settingGroups";

const setting = {
  key: "scrape.ha-seconds",
  title: "HA poll",
  description: "How often each broker is asked.",
};

test.each([undefined, " ", "ha POLL", "scrape.ha", "polling broker"])("%j finds the setting", (search) => {
  expect(matchesSearch(setting, search)).toBe(true);
});

test("every word must match", () => {
  expect(matchesSearch(setting, "poll trash")).toBe(false);
});
