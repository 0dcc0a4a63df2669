import { expect, type Locator, type Page } from "@playwright/test";
import { expectAccessible } from "../support/accessibility";
import { CLUSTER_NAME, queueFindings, test } from "../support/fixtures";

const finding = (page: Page, name: RegExp): Locator =>
  page.getByRole("listitem").getByRole("button", { name });

test("the overview leads to a queue's cause, and the palette to every finding", async ({ page, cluster }) => {
  await page.goto("/");
  const worst = page
    .getByRole("region", { name: "Incidents" })
    .getByRole("link", { name: /^Warning \S+ (holds|is paused|is falling)/ })
    .first();
  await expect(worst).toContainText(new RegExp(`${CLUSTER_NAME} +for \\d`));
  await worst.click();
  await expect(queueFindings(page)).toContainText(/Oldest waiting message.*Since at least.*What to do/);

  await page.keyboard.press("Control+k");
  await page.getByRole("combobox").fill("incidents");
  await page.getByRole("option", { name: /^Findings/ }).click();
  await expect(page).toHaveURL(`${cluster}/findings`);
  await expect(page.getByRole("link", { name: /^Findings \d+$/ })).toBeVisible();
  // When this spec runs alone, the cluster has not yet been watched for the minute that a trend needs.
  await expect(finding(page, /orders.fulfilment is falling behind/)).toBeVisible({ timeout: 80_000 });
  const abandoned = finding(page, /reports.nightly-export holds .* no consumer/);
  await expect(abandoned).toBeHidden();
  await finding(page, /No consumer · \d+ queues/).click();
  await page.reload();
  await expect(abandoned).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("searchbox").fill("analytics");
  await expect(finding(page, /no consumer/)).toHaveCount(1);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/open=/);
  await page.reload();
  await page.getByRole("link", { name: "Open queue" }).click();
  await expect(queueFindings(page)).toContainText(/analytics-archive holds .* no consumer/);
});

test("findings that cannot be loaded never look like none", async ({ page, cluster, demo }) => {
  await page.route(/\/api\/v1\/.*\/findings/, (route) => route.fulfill({ status: 502, body: "Bad gateway" }));
  await page.goto(`${cluster}/queues/detail?name=${demo.deepestQueue}`);
  await expect(page.getByText("Could not load this queue's findings")).toBeVisible();
  await page.getByRole("link", { name: /^Findings/ }).click();
  await expect(page.getByRole("alert")).toContainText("Could not load the findings");
});
