import { expect, type Page } from "@playwright/test";
import { expectAccessible } from "../support/accessibility";
import { exportedLines } from "../support/exportedLines";
import { test } from "../support/fixtures";

const eventRows = (page: Page) => page.getByRole("table", { name: "Events" }).locator("tbody tr");
/** Events outlive their queues, so each run has names of its own. */
const uniquePrefix = () => `events.${Date.now().toString(36)}.`;

test("events are tailed through the filters, paused, opened and exported", async ({
  page,
  cluster,
  east,
  west,
}) => {
  const prefix = uniquePrefix();
  const rows = eventRows(page);
  await page.goto(`${cluster}/events?q=${prefix}`);
  await expect(page.getByText("Listening to 2 of 2 nodes")).toBeVisible();
  await expect(page.getByText("No event matches")).toBeVisible();
  await page.getByRole("combobox", { name: "Node" }).selectOption("east");
  await page.getByRole("combobox", { name: "Type" }).selectOption("Queues, addresses");
  await west.createQueues([`${prefix}elsewhere`]);
  await east.createQueues([`${prefix}a`]);
  await expect(rows).toHaveText([/Queue created.*east.*\.a$/]);

  await page.getByRole("button", { name: "Pause" }).click();
  await east.destroyQueue(`${prefix}a`);
  await west.destroyQueue(`${prefix}elsewhere`);
  await expectAccessible(page);
  await expect(rows).toHaveCount(1);
  await page.getByRole("button", { name: "Resume" }).click();
  await expect(rows).toHaveText([/Queue deleted/, /Queue created/]);
  expect(await exportedLines(page)).toEqual([
    expect.stringContaining(",BINDING_REMOVED,"),
    expect.stringContaining(",BINDING_ADDED,"),
  ]);

  await page.keyboard.press("j");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText(`_AMQ_RoutingName${prefix}a`);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Only this queue" }).click();
  await expect(page).toHaveURL(new RegExp(`queue=${prefix}a`));

  await page.setViewportSize({ width: 375, height: 700 });
  await expect(page.getByRole("columnheader")).toHaveCount(1);
  await expect(page.getByRole("button", { name: "Export" })).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});

test("rows in view stay put, and a hidden tab catches up with none lost or doubled", async ({
  page,
  cluster,
  east,
}) => {
  const prefix = uniquePrefix();
  const names = Array.from({ length: 30 }, (_, index) => prefix + index);
  const rows = eventRows(page);
  const setVisibility = (value: string) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "visibilityState", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await east.createQueues(names);
  const opened = page.waitForResponse(/topics=events/);
  await page.goto(`${cluster}/events?q=${prefix}&type=binding`);
  await opened;
  await expect(page.getByText("30 events")).toBeVisible();
  await page.keyboard.press("j");
  await page.keyboard.press("End");
  const oldest = rows.filter({ hasText: `${prefix}0` });
  const place = await oldest.boundingBox();

  const closed = page.waitForEvent("requestfailed", (request) => request.url().includes("topics=events"));
  await setVisibility("hidden");
  await closed;
  for (const name of names) await east.destroyQueue(name);
  await setVisibility("visible");
  const newer = page.getByRole("button", { name: "30 new" });
  await expect(newer).toBeVisible();
  expect(await oldest.boundingBox()).toEqual(place);
  await newer.click();
  await expect(rows.first()).toHaveText(/Queue deleted.*\.29$/);
  await expect(rows.first().getByRole("link")).toBeFocused();
  await expect(page.getByText("60 events")).toBeVisible();
});

test("a skip makes the list be read again, and a node that is not heard has its fix", async ({
  page,
  cluster,
}) => {
  const fix = { file: "broker.xml", snippet: '<security-setting match="activemq.notifications">' };
  const fault = { code: "core-forbidden", detail: "The broker refused.", fix };
  const status = {
    droppedCount: 0,
    outageCount: 2,
    retentionHours: 72,
    nodes: [{ node: "n", nodeName: "west", fault }],
  };
  const lost = {
    id: 900,
    at: new Date().toISOString(),
    type: "SUBSCRIPTION_LOST",
    node: "n",
    properties: {},
  };
  let skipped = false;
  await page.route(/\/api\/v1\/.*\/events\?/, (route) => {
    // The first page is empty, and the search goes on.
    const isOlder = route.request().url().includes("cursor=");
    const items = skipped && isOlder ? [lost] : [];
    return route.fulfill({
      json: { ...status, items, lastId: skipped ? 900 : 0, nextCursor: isOlder ? null : "c" },
    });
  });
  await page.route(/topics=events&lastEventId=0/, (route) => {
    skipped = true;
    return route.fulfill({
      contentType: "text/event-stream",
      body: 'event: missed\nid: 400\ndata: {"count":400}\n\n',
    });
  });
  await page.goto(`${cluster}/events`);
  await expect(page.getByText("The live tail skipped 400 events")).toBeVisible();
  await expect(eventRows(page)).toHaveText([/Stopped listening.*west.*missing from here on/]);
  await expect(page.getByText(fix.snippet)).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "2 outages" }).click();
  await expect(page.getByRole("combobox", { name: "Type" })).toHaveValue("subscription,events");
});
