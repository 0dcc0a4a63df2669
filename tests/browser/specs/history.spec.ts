import { expect, type Locator, type Page } from "@playwright/test";
import { expectAccessible } from "../support/accessibility";
import { chooseForGood, chooseFromMenu, confirmChange } from "../support/changeDialog";
import { gridRows, queueRow, sweep, test } from "../support/fixtures";
import { expectNoOverflow } from "../support/overflow";

const chart = (page: Page, title: string): Locator => page.getByRole("figure", { name: title, exact: true });
const plot = (page: Page, title: string): Locator => chart(page, title).getByRole("slider");

/** Moves the mouse to a share of a plot's width. */
async function pointAt(target: Locator, share: number): Promise<void> {
  const box = await target.boundingBox();
  await target.hover({ position: { x: (box?.width ?? 0) * share, y: 40 } });
}

type Rewrite = (steps: number[], from: string) => { total: object; markers?: object[] };

/** Writes over part of the server's real replies. */
async function rewriteHistory(page: Page, rewrite: Rewrite): Promise<void> {
  await page.route("**/history/queue?*", async (route) => {
    const reply = (await (await route.fetch()).json()) as { from: string; points: number; total: object };
    const change = rewrite([...Array(reply.points).keys()], reply.from);
    await route.fulfill({ json: { ...reply, ...change, total: { ...reply.total, ...change.total } } });
  });
}

test("a queue's charts follow it, split by node, and mark a purge", async ({ page, cluster, east, west }) => {
  const name = `charted.${Date.now()}`;
  await Promise.all([east.createQueues([name], 7), west.createQueues([name], 5)]);
  try {
    await sweep(page, cluster);
    await page.goto(`${cluster}/queues/detail?name=${name}&range=15m`);
    await expect(chart(page, "Depth").getByRole("definition")).toHaveText(/12$/);
    await page.getByLabel("Split by node").click();
    await expect(page).toHaveURL(/range=15m.*split=true/);
    await expect(plot(page, "Depth")).toHaveAttribute("aria-valuetext", /east 7, west 5/);
    await expect(page.getByText(/^This range has no data before/)).toBeVisible();

    // A zoom is shown whole. Before the queue was made, nothing is known, and every chart's cursor says so.
    await plot(page, "Depth").press("-");
    await expect(page.getByText(/^This range has no data before/)).toBeHidden();
    await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
    await pointAt(plot(page, "Depth"), 0.3);
    await expect(chart(page, "Consumers").getByRole("definition")).toHaveText(["unknown", "unknown"]);
    await expect(plot(page, "Depth")).toContainText("No data");
    await page.getByRole("button", { name: "Reset zoom" }).click();

    await chooseFromMenu(page, "Manage queue", "Purge");
    await page.getByRole("dialog").getByRole("button", { name: "Preview" }).click();
    await chooseForGood(page);
    await confirmChange(page, "Purge permanently", name);
    await expect(page.getByRole("list", { name: "What happened" })).toContainText(/admin 12 purged/);
    await expect(plot(page, "Depth").locator("[data-marker=action]")).toHaveCount(1);
    await page.goto(`${cluster}/topology`);
    await expect(page.getByRole("list", { name: "What happened" })).toContainText(`admin ${name}: 12 purged`);
  } finally {
    await Promise.all([east.destroyQueue(name), west.destroyQueue(name)]);
  }
});

test("a drag or a key zooms, and Back, Escape or the button undoes it", async ({ page, cluster, demo }) => {
  // The demo is younger than the range, which would then start late.
  await rewriteHistory(page, (steps) => ({ total: { messageCount: { min: steps, max: steps } } }));
  await page.goto(`${cluster}/queues/detail?name=${demo.deepestQueue}&range=15m`);
  const depth = plot(page, "Depth");
  const reset = page.getByRole("button", { name: "Reset zoom" });
  const zoomedSeconds = (): number => {
    const search = new URL(page.url()).searchParams;
    return (Date.parse(search.get("to") ?? "") - Date.parse(search.get("from") ?? "")) / 1000;
  };
  await depth.scrollIntoViewIfNeeded();
  await pointAt(depth, 0.7);
  await page.mouse.down();
  await pointAt(depth, 0.5);
  await page.mouse.up();
  await expect(reset).toBeVisible();
  expect(Math.abs(zoomedSeconds() - 180)).toBeLessThan(10);
  await expect(page.getByText("Each step is 1 s")).toBeVisible();
  await page.getByRole("button", { name: "Zoom out" }).click();
  await expect.poll(zoomedSeconds).toBeGreaterThan(340);
  await page.goBack();
  await expect.poll(zoomedSeconds).toBeLessThan(190);
  await reset.click();
  await expect(page.getByRole("button", { name: "Last 15m" })).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByText("Each step is 5 s")).toBeVisible();

  await depth.press("Home");
  await depth.press("ArrowRight");
  await expect(plot(page, "In flight")).toHaveAttribute("aria-valuenow", /^[01]$/);
  await expect(depth).toHaveAccessibleDescription(/All nodes: from [\d,]+ to [\d,]+/);
  await depth.press("+");
  await expect.poll(zoomedSeconds).toBeLessThan(460);
  await expect(depth).toBeFocused();
  await depth.press("Escape");
  await expect(reset).toBeHidden();
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("an outage shows as a gap, partial steps and a failover", async ({ page, cluster, demo }) => {
  // The demo's brokers must stay up for other tests, so the outage is written into a real reply.
  await rewriteHistory(page, (steps, from) => {
    const depths = steps.map((step) => (step >= 50 && step < 60 ? null : 40));
    return {
      total: { messageCount: { min: depths, max: depths }, partial: steps.map((step) => step < 10) },
      markers: [{ at: from, kind: "failover", summary: "<b>east-backup</b> took over from east." }],
    };
  });
  await page.goto(`${cluster}/queues/detail?name=${demo.deepestQueue}`);
  const depth = plot(page, "Depth");
  for (const mark of ["[data-shade=gap]", "[data-shade=partial]", "[data-marker=failover]"]) {
    await expect(depth.locator(mark)).toHaveCount(1);
  }
  await depth.press("Home");
  await expect(depth).toHaveAttribute("aria-valuetext", /40\. Partial.*<b>east-backup<\/b> took over/);
  await expectAccessible(page);
  await page.getByRole("button", { name: /Failover <b>east-backup/ }).click();
  await page.setViewportSize({ width: 375, height: 740 });
  await expect(page.getByRole("button", { name: "Reset zoom" })).toBeVisible();
  await expectNoOverflow(page);
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("the topology charts the chosen node, and keeps the range", async ({ page, cluster }) => {
  await page.goto(`${cluster}/topology?range=15m`);
  await expect(plot(page, "Memory on east")).toHaveAttribute("aria-valuetext", /Used [\d.]+ .iB, Limit/);
  await page
    .getByRole("region", { name: "Topology graph" })
    .getByRole("button", { name: /^west/ })
    .press("Enter");
  await expect(plot(page, "Disk on west")).toHaveAttribute("aria-valuetext", /Used [\d.]+%/);
  await expect(page).toHaveURL(/range=15m/);
});

test("the grid asks once for the sparklines of the rows in view", async ({ page, cluster, demo }) => {
  const asked: string[][] = [];
  page.on("request", (request) => {
    const { pathname, searchParams } = new URL(request.url());
    if (pathname.endsWith("/sparklines")) asked.push(searchParams.getAll("queue"));
  });
  await page.setViewportSize({ width: 1440, height: 500 });
  await page.goto(`${cluster}/queues`);
  await expect(queueRow(page, demo.deepestQueue).getByRole("img", { name: /^From [\d,]+ to/ })).toBeVisible();
  expect(asked).toHaveLength(1);
  expect(asked[0]?.length).toBeLessThanOrEqual(await gridRows(page).count());
  await gridRows(page).first().getByRole("link").press("End");
  await expect.poll(() => asked.length).toBeGreaterThan(1);
  expect(new Set(asked.flat()).size).toBe(asked.flat().length);
});
