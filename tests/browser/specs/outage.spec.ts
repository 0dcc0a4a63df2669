import { expect } from "@playwright/test";
import { expectAccessible } from "../support/accessibility";
import { CLUSTER_NAME, queueRow, sweep, test } from "../support/fixtures";

test("a node that stops keeps its figures, flagged, until it is dismissed", async ({
  page,
  cluster,
  demo,
  east,
  west,
}) => {
  const depth = queueRow(page, "spread.queue").locator("[data-column=depth]");
  await east.createQueues(["spread.queue"]);
  await west.createQueues(["spread.queue", "spread.empty"]);
  await Promise.all([east.send(["spread.queue"], 30), west.send(["spread.queue"], 30)]);
  await sweep(page, cluster);
  await page.goto(`${cluster}/queues?q=spread`);
  await expect(depth).toHaveText("60");

  process.kill(demo.brokers[2].pid, "SIGKILL");
  await expect(depth).toHaveText("60, of which 30 stale");
  await expect(page.getByRole("region", { name: "Coverage" })).toContainText(
    "Partial: 1 of 2 nodes answered",
  );
  await expect(queueRow(page, "spread.empty").locator("[data-column=depth]")).toHaveText("0 (stale)");
  await expect(page.getByText("No current figures from west")).toBeVisible();
  await page.getByRole("button", { name: "Refresh" }).click();
  await expect(page.getByRole("alert")).toContainText("did not reach every node");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("alert")).toBeHidden();
  await expectAccessible(page);

  for (const [section, plural] of [
    ["Dead letters", "dead letters"],
    ["Addresses", "addresses"],
  ]) {
    await page.getByRole("link", { name: section }).click();
    await expect(page.getByText(`The ${plural} of west could not be read`)).toBeVisible();
    await expect(page.getByText("Partial: 1 of 2 nodes answered")).toBeVisible();
  }
  await expectAccessible(page);

  await page.getByRole("link", { name: "Overview" }).click();
  await page.getByRole("link", { name: /west is down/ }).click();
  await expect(page.getByRole("article", { name: "Node west" })).toContainText("Unreachable");
  await expect(page.getByRole("region", { name: "Topology graph" })).toContainText("last seen");
  await expectAccessible(page);

  await page.getByRole("button", { name: "Dismiss west" }).click();
  await expect(page.getByRole("dialog").getByRole("status")).toContainText("west");
  await page.getByRole("dialog").getByRole("button", { name: "Dismiss" }).click();
  await expect(page.getByRole("article", { name: "Node east" })).toBeVisible();
  await page.goto(`${cluster}/queues?q=spread`);
  await expect(depth).toHaveText("30");
});

// Late in the run, because the broker locks its user out after a few wrong passwords.
test("refused credentials are explained once, and lead to Retry", async ({ page, cluster }) => {
  await page.goto(`${cluster}/settings`);
  await page.getByLabel("Broker password").fill("not the password");
  await page.getByRole("button", { name: "Preview changes" }).click();
  await page.getByRole("button", { name: "Save anyway" }).click();
  await expect(page.getByRole("link", { name: "Critical", exact: true })).toBeVisible();
  await page.getByRole("link", { name: "Queues", exact: true }).click();
  await expect(page.getByRole("button", { name: "Retry" })).toBeVisible();
  await page.getByRole("link", { name: "Capabilities" }).click();
  await expect(page.getByText("artemis-roles.properties")).toHaveCount(1);
  await page.getByRole("link", { name: "Retry or edit credentials" }).click();
  await expect(page.getByRole("article", { name: "Node east" })).toContainText("Refused");
  const retried = page.waitForResponse(/\/retry/);
  await page.getByRole("button", { name: "Retry" }).first().click();
  expect((await retried).ok()).toBe(true);
});

test("a removed cluster is gone, and its links say so", async ({ page, cluster }) => {
  await page.goto(`${cluster}/settings`);
  await page.getByRole("button", { name: `Remove ${CLUSTER_NAME}` }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await expect(page.getByRole("heading", { name: "Add your first cluster" })).toBeVisible();
  await page.goto(`${cluster}/queues`);
  await expect(page.getByRole("heading", { name: "There is no such cluster" })).toBeVisible();
});
