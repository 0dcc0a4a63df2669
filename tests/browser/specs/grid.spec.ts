import { expect } from "@playwright/test";
import { exportedLines } from "../support/exportedLines";
import { gridRows, queueRow, sweep, test } from "../support/fixtures";

const AWKWARD_NAMES = ["a,b", "a*", "a?b", 'a"b', "/a/b", "$sys.x", "a:b", "注文", "<b>x</b>", "123", "true"];
/** More than the grid's first page. */
const BULK = Array.from({ length: 130 }, (_, index) => `bulk.${String(index).padStart(3, "0")}`);

test("awkward names are listed, found and linked", async ({ page, cluster, west }) => {
  await west.createQueues(AWKWARD_NAMES);
  await sweep(page, cluster);
  await page.goto(`${cluster}/queues`);
  for (const name of AWKWARD_NAMES) {
    await page.getByRole("searchbox").fill(name);
    await expect(page).toHaveURL((url) => url.searchParams.get("q") === name);
    await queueRow(page, name).getByRole("link").click();
    // JSON would read these two as a number and a boolean; a reload shows what the URL alone says.
    if (["123", "true"].includes(name)) await page.reload();
    await expect(page.getByRole("heading", { name, exact: true })).toBeVisible();
    await expect(page.getByRole("table", { name: "Activity" })).toContainText("west");
    await page.goBack();
    await expect(page.getByRole("searchbox")).toHaveValue(name);
  }
  await page.getByRole("searchbox").fill("a*");
  await expect(gridRows(page).getByRole("link")).toHaveText(["a*"]);
});

test("scroll, filter, focus and ticked rows stay put while queues come and go", async ({
  page,
  cluster,
  west,
}) => {
  await west.createQueues(BULK);
  await sweep(page, cluster);
  await page.goto(`${cluster}/queues?q=bulk&sort=name`);
  await expect(page.getByText("130 queues")).toBeVisible();
  expect(await gridRows(page).count()).toBeLessThan(60);

  await page.keyboard.press("j");
  await page.keyboard.press("End");
  await page.keyboard.press("x");
  await expect(queueRow(page, "bulk.099").getByRole("checkbox")).toBeChecked();
  await expect(queueRow(page, "bulk.100")).toBeAttached();
  await page.keyboard.press("k");
  const focused = queueRow(page, "bulk.098").getByRole("link");
  const [place, url] = [await focused.boundingBox(), page.url()];

  for (const [change, total] of [
    [() => west.createTemporaryQueue("bulk.000-passing"), "131 queues"],
    [() => west.destroyQueue("bulk.000-passing"), "130 queues"],
  ] as const) {
    await change();
    await sweep(page, cluster);
    await expect(page.getByText(total)).toBeVisible();
    await expect(focused).toBeFocused();
    expect(await focused.boundingBox()).toEqual(place);
    await expect(queueRow(page, "bulk.099").getByRole("checkbox")).toBeChecked();
    expect(page.url()).toBe(url);
  }

  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "bulk.098" })).toBeVisible();
  await page.goBack();
  await expect.poll(() => focused.boundingBox()).toEqual(place);
  await expect(focused).toBeFocused();

  await page.reload();
  await expect(page.getByRole("searchbox")).toHaveValue("bulk");
  expect(await exportedLines(page)).toEqual([expect.stringMatching(/^bulk\.099,/)]);
  await page.getByRole("button", { name: "Clear ticked rows" }).click();
  expect((await exportedLines(page)).map((line) => line.split(",")[0])).toEqual(BULK);
});

test("a focused row keeps the focus when a refresh sorts it out of view", async ({ page, cluster, west }) => {
  await page.goto(`${cluster}/queues?q=bulk`);
  await expect(gridRows(page).first()).toBeVisible();
  await page.keyboard.press("j");
  for (const key of ["PageDown", "PageDown", "PageDown"]) await page.keyboard.press(key);
  const name = await page.locator(":focus").innerText();
  await west.send([name], 2);
  await sweep(page, cluster);
  await expect(queueRow(page, name)).toHaveAttribute("aria-rowindex", "2");
  await expect(queueRow(page, name).getByRole("link")).toBeFocused();
  await expect(queueRow(page, name)).not.toBeInViewport();
});

test("a deleted queue passes the focus to its neighbour, and loses its tick", async ({
  page,
  cluster,
  west,
}) => {
  await west.createTemporaryQueue("bulk.001-reply");
  await sweep(page, cluster);
  // The other tick is on a row that is not loaded, and must stay.
  await page.goto(`${cluster}/queues?q=bulk&sort=name&tick=${encodeURIComponent('["DLQ"]')}`);
  await expect(queueRow(page, "bulk.001-reply")).toContainText("temporary");
  for (const key of "jjjx") await page.keyboard.press(key);
  await expect(page.getByRole("button", { name: "Export 2" })).toBeVisible();

  await west.destroyQueue("bulk.001-reply");
  await sweep(page, cluster);
  await expect(queueRow(page, "bulk.002").getByRole("link")).toBeFocused();
  await expect(page.getByText("Unticked 1 deleted queue")).toBeVisible();
  await expect(page.getByRole("button", { name: "Export 1" })).toBeVisible();
});

test("far down a long list, a refresh reads only the rows around the view", async ({ page, cluster }) => {
  // More queues than the brokers here could make in good time, shaped like a real one.
  const list = `/api/v1${cluster}/queues`;
  const real = (await (await page.request.get(list)).json()) as { items: object[] };
  const names = Array.from({ length: 2000 }, (_, index) => `long.${String(index).padStart(4, "0")}`);
  let messageCount = 1;
  const cursors = new Set<string>();
  await page.route(`**${list}?*`, (route) => {
    const asked = new URL(route.request().url()).searchParams;
    const cursor = asked.get("cursor") ?? "";
    cursors.add(cursor);
    const listed = names.filter((name) => name > cursor).slice(0, Number(asked.get("limit")));
    const items = listed.map((name) => ({ ...real.items[0], name, address: name, messageCount }));
    const nextCursor = listed.at(-1) === names.at(-1) ? null : listed.at(-1);
    return route.fulfill({ json: { ...real, items, nextCursor, total: names.length } });
  });
  await page.goto(`${cluster}/queues?sort=name`);
  await expect(gridRows(page).first()).toBeVisible();
  await page.keyboard.press("j");
  await expect(async () => {
    await page.keyboard.press("End");
    await expect(queueRow(page, "long.1999").getByRole("link")).toBeFocused({ timeout: 200 });
  }).toPass({ intervals: [0] });
  await page.keyboard.press("PageUp");
  await page.keyboard.press("ArrowUp");
  const row = queueRow(page, (await page.locator(":focus").getAttribute("title")) ?? "");
  const place = await row.boundingBox();

  cursors.clear();
  names.splice(1900, 3);
  messageCount = 2;
  await page.getByRole("button", { name: "Refresh" }).dispatchEvent("click");
  await expect(row.locator("[data-column=depth]")).toHaveText("2");
  await expect(row.getByRole("link")).toBeFocused();
  expect(await row.boundingBox()).toEqual(place);
  expect([...cursors]).toEqual(["long.1749"]);

  await page.keyboard.press("Enter");
  await expect(gridRows(page)).toHaveCount(0);
  await page.goBack();
  await expect.poll(() => row.boundingBox()).toEqual(place);
  await expect(row.getByRole("link")).toBeFocused();

  await page.keyboard.press("Home");
  await expect(queueRow(page, "long.0000").getByRole("link")).toBeFocused();
  expect(await queueRow(page, "long.0000").locator("[data-column=depth]").innerText()).toBe("2");
});

test("on a laptop every column fits, and a long name keeps its end", async ({ page, cluster, west }) => {
  const name = "com.example.payments.settlement.reconciliation.overnight.retry.v2";
  await west.createQueues([name]);
  await sweep(page, cluster);
  await page.setViewportSize({ width: 1360, height: 850 });
  await page.goto(`${cluster}/queues?q=settlement`);
  await expect(queueRow(page, name).getByText(/^.{0,4}retry\.v2$/)).toBeInViewport({ ratio: 0.99 });
  await expect(page.getByRole("columnheader", { name: "Scheduled" })).toBeInViewport({ ratio: 0.99 });
});

test("filters and sorting are in the URL", async ({ page, cluster }) => {
  await page.goto(`${cluster}/queues`);
  await page.getByRole("button", { name: "Paused" }).click();
  await expect(gridRows(page).getByRole("link")).toHaveText(["billing.invoices"]);
  await page.getByRole("button", { name: "Consumers" }).click();
  await expect(page).toHaveURL(/only=paused/);
  await page.reload();
  await expect(page.getByRole("columnheader", { name: "Consumers" })).toHaveAttribute(
    "aria-sort",
    "descending",
  );
  await page.keyboard.press("/");
  await page.keyboard.type("no such name");
  await expect(page.getByRole("heading", { name: "No queue matches" })).toBeVisible();
  await page.getByRole("button", { name: "Clear filters" }).click();
  await expect(page.getByRole("searchbox")).toHaveValue("");
  await expect(page).toHaveURL(/queues\?sort=-consumerCount$/);
});
