import { expect } from "@playwright/test";
import { expectAccessible } from "../support/accessibility";
import { gridRows, queueRow, sweep, test } from "../support/fixtures";

test("without the stream the console polls, says when it is offline, and recovers", async ({
  page,
  cluster,
  east,
}) => {
  const updates = page.getByRole("status", { name: "Updates" });
  await page.route("**/api/v1/stream*", (route) => route.abort());
  await page.goto(`${cluster}/queues?q=polled`);
  await expect(updates).toHaveText("Polling");
  await east.createQueues(["polled.queue"], 3);
  await sweep(page, cluster);
  await expect(queueRow(page, "polled.queue").locator("[data-column=depth]")).toHaveText("3");

  await page.route("**/api/v1/**", (route) => route.abort());
  await expect(updates).toHaveText("Offline");
  await expect(page.getByRole("alert")).toContainText("out of date");
  await expect(queueRow(page, "polled.queue")).toBeVisible();
  await expectAccessible(page);

  await east.send(["polled.queue"], 2);
  await sweep(page, cluster);
  await page.unrouteAll();
  await expect(updates).toHaveText("Live");
  await expect(queueRow(page, "polled.queue").locator("[data-column=depth]")).toHaveText("5");
  await expect(page.getByRole("alert")).toBeHidden();
});

test("while the database is away nothing claims to be well, and a new tab recovers by itself", async ({
  page,
  cluster,
}) => {
  const updates = page.getByRole("status", { name: "Updates" });
  await page.clock.install();
  // The demo always has incidents, and only a cluster that was healthy has a claim to withdraw.
  await page.route("**/api/v1/clusters", async (route) => {
    const { items } = (await (await route.fetch()).json()) as { items: object[] };
    await route.fulfill({
      json: { items: items.map((item) => ({ ...item, incidents: [], incidentCount: 0 })) },
    });
  });
  await page.goto(`${cluster}/queues`);
  await expect(updates).toHaveText("Live");
  await expect(page.getByText("Healthy")).toBeVisible();
  await expect(gridRows(page).first()).toBeVisible();
  await page.route(/\/api\/v1\/(?!stream)/, (route) =>
    route.fulfill({ status: 503, json: { code: "database-unavailable", detail: "The database is away." } }),
  );
  await page.clock.fastForward(15_000);
  await expect(updates).toHaveText("Out of date");
  await expect(page.getByRole("region", { name: "Coverage" })).toContainText("Out of date");
  await expect(page.getByText("Healthy")).toBeHidden();

  await page.reload();
  await expect(page.getByRole("alert")).toContainText("The database is away.");
  await page.unrouteAll();
  await page.clock.fastForward(3000);
  await expect(gridRows(page).first()).toBeVisible();
});

test("a failed or forbidden list never looks like an empty one", async ({ page, cluster }) => {
  const list = /\/api\/v1\/clusters\/[^/]+\/queues\?/;
  await page.route(list, (route) => route.fulfill({ status: 502, body: "Bad gateway" }));
  await page.goto(`${cluster}/queues`);
  await expect(page.getByRole("alert")).toContainText("Could not load the queues");

  await page.route(list, (route) =>
    route.fulfill({ status: 403, json: { code: "forbidden", detail: "No." } }),
  );
  await expect(async () => {
    await page.getByRole("button", { name: "Try again" }).click();
    await expect(page.getByRole("heading", { name: "You may not see the queues" })).toBeVisible({
      timeout: 1000,
    });
  }).toPass();
  await expectAccessible(page);

  await page.unrouteAll();
  await page.getByRole("button", { name: "With messages" }).click();
  await expect(gridRows(page).first()).toBeVisible();
});

test("when the sign-in ends, signing in again returns to the same view", async ({ page, cluster, demo }) => {
  await page.goto(`${cluster}/queues?only=paused`);
  await expect(gridRows(page)).toHaveCount(1);
  await page.context().clearCookies();
  await page.getByRole("button", { name: "Refresh" }).click();
  await page.getByLabel("Username").fill(demo.username);
  await page.getByLabel("Password", { exact: true }).fill(demo.password);
  await page.keyboard.press("Enter");
  await expect(gridRows(page)).toHaveCount(1);
});
