import { expect, type Locator, type Page } from "@playwright/test";
import { expectAccessible } from "../support/accessibility";
import { exportedLines } from "../support/exportedLines";
import { test } from "../support/fixtures";

const FLOW_READ = /\/api\/v1\/clusters\/[^/]+\/flow/;

interface Reply {
  complete: boolean;
  paths: { inRate?: object }[];
  nodes: object[];
  edges: { rate?: object }[];
}

const graph = (page: Page): Locator => page.getByRole("region", { name: "Flow graph" });
const details = (page: Page): Locator => page.getByRole("region", { name: "Details" });

/** Changes the real answer into one that a healthy demo cannot give. */
async function rewriteFlow(page: Page, rewrite: (reply: Reply, url: URL) => void): Promise<void> {
  await page.route(FLOW_READ, async (route) => {
    const reply = (await (await route.fetch()).json()) as Reply;
    rewrite(reply, new URL(route.request().url()));
    await route.fulfill({ json: reply });
  });
}

test("a fault, the keyboard and the search each lead to a focus", async ({ page, cluster }) => {
  await page.goto(`${cluster}/flow`);
  await expect(graph(page).getByRole("button", { name: /^Queue billing\.invoices/ })).toContainText("Paused");
  await expect(page.getByRole("region", { name: "Between nodes" })).toContainText("east → west");

  await page
    .getByRole("region", { name: "Faults" })
    .getByRole("link", { name: /billing\.invoices/ })
    .click();
  await expect(page).toHaveURL(`${cluster}/flow?queue=billing.invoices`);
  await expect(graph(page).getByRole("listitem")).toHaveCount(1);
  await expect(details(page).getByRole("link", { name: "Open queue" })).toHaveAttribute(
    "href",
    /name=billing/,
  );

  for (const key of ["j", "ArrowRight", "ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(page).toHaveURL(/\?client=invoicer-\d+$/);
  await expect(details(page).getByRole("link", { name: "Open client" })).toHaveAttribute(
    "href",
    /clients\?clientIdPrefix=invoicer/,
  );
  await expect(graph(page).getByRole("button", { name: /^Consumer invoicer/ })).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(page).toHaveURL(`${cluster}/flow`);

  await page.keyboard.press("/");
  await page.keyboard.type("s.cancel");
  await page.getByRole("option", { name: "orders.cancelled address" }).click();
  await expect(page).toHaveURL(/\?address=orders\.cancelled$/);
  await graph(page)
    .getByRole("button", { name: /^Divert tell-the-customer/ })
    .first()
    .click();
  await expect(details(page)).toContainText("Copies");
  await expectAccessible(page);

  await page.getByRole("combobox").fill("nobody-at-all");
  await page.keyboard.press("Enter");
  await expect(page.getByText("No path through this client")).toBeVisible();
});

test("a phone gets the table, which says what it lacks and exports every path", async ({ page, cluster }) => {
  await rewriteFlow(page, (reply, url) => {
    const [first, second] = reply.nodes;
    reply.complete = false;
    reply.nodes = [
      { ...first, stale: true, fault: { detail: "Connection refused.", advice: "Check that it runs." } },
      { ...second, truncated: [{ listing: "consumers", rowsRead: 1000, rowsTotal: 4200 }] },
    ];
    if (!url.searchParams.has("limit")) reply.paths.length = 3;
  });
  await page.setViewportSize({ width: 375, height: 740 });
  await page.goto(`${cluster}/flow`);
  const main = page.getByRole("main");
  await expect(page.getByRole("table", { name: "Paths" }).locator("tbody tr")).toHaveCount(3);
  for (const text of ["Partial: 1 of 2 nodes", "Check that it runs.", "1,000 of 4,200 consumers"]) {
    await expect(main).toContainText(text);
  }
  expect(await main.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
  await expectAccessible(page);

  expect(await exportedLines(page)).toContainEqual(expect.stringMatching(/billing\.invoices.*Paused/));
  await page.getByRole("button", { name: "Show more" }).click();
  await expect(page).toHaveURL(/limit=300/);
  await expect(main).not.toContainText("Busiest");
});

test("a refresh brings rates without moving the reader, and a hidden tab reads nothing", async ({
  page,
  cluster,
}) => {
  let reads = 0;
  let measured = false;
  let first: Reply | undefined;
  await rewriteFlow(page, (reply) => {
    reads += 1;
    // Only the rates change: a real fault that came or went would alter a band's height.
    first ??= reply;
    const { paths, edges } = Object.assign(reply, first);
    const rate = { perSecond: measured ? 77 : null, measuring: !measured, estimated: false };
    for (const edge of edges) edge.rate = rate;
    if (measured)
      for (const [index, path] of paths.entries()) path.inRate = { ...rate, perSecond: 2 ** index };
  });
  await page.clock.install();
  await page.goto(`${cluster}/flow`);
  await expect(page.getByText("Rates need two samples")).toBeVisible();
  await expect(graph(page).getByText("measuring…").first()).toBeVisible();
  await expect(graph(page)).not.toContainText("0/s");
  for (const key of "jjjjjjjjjj") await page.keyboard.press(key);
  const card = graph(page).locator(":focus");
  const before = await card.boundingBox();

  measured = true;
  await page.clock.fastForward(15_000);
  await expect(card).toContainText("77.0 a second");
  expect(await card.boundingBox()).toEqual(before);

  const setVisibility = (value: string) =>
    page.evaluate((state) => {
      Object.defineProperty(document, "visibilityState", { value: state, configurable: true });
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    }, value);
  await setVisibility("hidden");
  const whileVisible = reads;
  for (let round = 0; round < 3; round++) await page.clock.fastForward(15_000);
  const caughtUp = page.waitForResponse(FLOW_READ);
  await setVisibility("visible");
  await caughtUp;
  expect(reads).toBe(whileVisible + 1);
});
