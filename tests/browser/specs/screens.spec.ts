import { expect } from "@playwright/test";
import { expectAccessible } from "../support/accessibility";
import { gridRows, test } from "../support/fixtures";
import { expectNoOverflow } from "../support/overflow";

const MAX_FIRST_LOAD_BYTES = 300_000;

/** Each screen's path, and text that is there only once its data is. */
function screens(cluster: string, queue: string): [string, string | RegExp][] {
  return [
    ["/", "Deepest queues"],
    [`${cluster}/findings`, "is paused on"],
    [`${cluster}/queues`, "2 of 2 nodes answered"],
    [`${cluster}/queues/detail?name=${queue}`, "Dead-letter address"],
    [`${cluster}/dead-letters`, "Original queue"],
    [`${cluster}/runs`, /No runs yet|Earlier|Open or just halted/],
    [`${cluster}/trash`, /The trash is empty|still on their brokers/],
    [`${cluster}/search`, "Where did that message go?"],
    [`${cluster}/captures`, "until a broker role is named"],
    [`${cluster}/tracing`, "Nothing is traced"],
    [`${cluster}/clients/consumers`, "2 of 2 nodes answered"],
    [`${cluster}/addresses`, "2 of 2 nodes answered"],
    [`${cluster}/diverts`, "2 of 2 nodes answered"],
    [`${cluster}/topology`, "In sync"],
    [`${cluster}/capabilities`, "Management read"],
    [`${cluster}/settings`, "Standby"],
    ["/status", "owned by"],
    ["/alerts/rules", "Messages not moving"],
    ["/alerts/silences", "Nothing is silenced"],
    ["/alerts/history", "ended alert"],
    ["/alerts/channels", "No channel yet"],
    ["/settings", "Call ceiling"],
    ["/no/such/page", "There is no such page"],
  ];
}

test("every screen passes axe in light and dark, and fits a phone", async ({ page, cluster, demo }) => {
  test.slow();
  for (const [path, landmark] of screens(cluster, demo.deepestQueue)) {
    await page.setViewportSize({ width: 1440, height: 900 });
    await page.goto(path);
    await expect(page.getByText(landmark).first()).toBeVisible();
    await expect(page.getByText(/^Loading/)).toHaveCount(0);
    await expectAccessible(page);

    await page.setViewportSize({ width: 375, height: 740 });
    await expect(page.getByText(landmark).first()).toBeVisible();
    await expectNoOverflow(page);
  }
});

test("on a phone, the drawer leads to the deepest queue", async ({ page, cluster, demo }) => {
  await page.setViewportSize({ width: 375, height: 740 });
  await page.goto("/");
  await page.getByRole("button", { name: "Open navigation" }).click();
  await page.getByRole("dialog").getByRole("link", { name: /shop/ }).click();
  await expect(page).toHaveURL(`${cluster}/queues`);
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(gridRows(page).first()).toContainText(demo.deepestQueue);
  await expect(gridRows(page).first().locator("[data-column=depth]")).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
});

test("a node of the graph is chosen by keyboard", async ({ page, cluster }) => {
  await page.goto(`${cluster}/topology`);
  const graph = page.getByRole("region", { name: "Topology graph" });
  await expect(graph).toContainText("In sync");
  await graph.getByRole("button", { name: /^east/ }).focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("article", { name: "Node west" })).toBeVisible();
  await expect(page).toHaveURL(/\?node=/);
});

test("the first load is under 300 kB of gzipped script, behind a strict CSP", async ({ page, cluster }) => {
  // As the server sends it, which may be less tightly packed than the build reports.
  const scripts: Promise<{ responseBodySize: number }>[] = [];
  page.on("request", (request) => {
    if (request.resourceType() === "script") scripts.push(request.sizes());
  });
  const response = await page.goto(`${cluster}/queues`);
  await expect(gridRows(page).first()).toBeVisible();
  const sizes = (await Promise.all(scripts)).map(({ responseBodySize }) => responseBodySize);
  expect(sizes).not.toEqual([]);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(MAX_FIRST_LOAD_BYTES);
  expect(response?.headers()["content-security-policy"]).toContain("default-src 'self'");
});
