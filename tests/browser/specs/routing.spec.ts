import { expect, type Locator, type Page } from "@playwright/test";
import { expectAccessible } from "../support/accessibility";
import { confirmChange } from "../support/changeDialog";
import { expectAfterRefresh } from "../support/expectAfterRefresh";
import { exportedLines } from "../support/exportedLines";
import { test } from "../support/fixtures";

const rows = (page: Page): Locator => page.getByRole("table").locator("tbody tr");

test("an address is created on both nodes, and deleted from one", async ({ page, cluster, east, west }) => {
  const name = "route.a,b";
  await page.goto(`${cluster}/queues`);
  await page.getByRole("button", { name: "Search" }).click();
  await page.getByRole("combobox").fill("create address");
  await page.getByRole("option", { name: /^New address/ }).click();
  await page.getByRole("dialog").getByLabel("Name", { exact: true }).fill(name);
  await page.getByLabel("Routing").selectOption("Anycast and multicast");
  await page.getByRole("button", { name: "Preview" }).click();
  await confirmChange(page, "Create address");
  await expect(rows(page).getByRole("cell")).toHaveText([name, "Anycast and multicast", "0", "east, west"]);
  expect(await exportedLines(page)).toHaveLength(2);

  await page.keyboard.press("j");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog", { name })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Delete from west" }).click();
  await confirmChange(page, "Delete", name);
  await expect(rows(page).getByRole("cell").last()).toHaveText(/^east\s*only$/);
  expect(await east.names("AddressNames")).toContain(name);
  expect(await west.names("AddressNames")).not.toContain(name);
});

test("a divert is created, works and is deleted, but a reserved one cannot be", async ({
  page,
  cluster,
  east,
}) => {
  const dialog = page.getByRole("dialog");
  await east.createQueues(["route.from", "route.to", "route.tapped"]);
  await east.createDivert("brokerdeck.capture.route", "route.tapped", "route.to");
  await page.goto(`${cluster}/diverts?create=true`);
  await dialog.getByLabel("Name", { exact: true }).fill("route.copy");
  await dialog.getByLabel("From address").fill("route.from");
  await dialog.getByLabel("To address").fill("route.to");
  await dialog.getByLabel("Nodes").selectOption("east");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Preview" }).click();
  await confirmChange(page, "Create divert");
  await east.send(["route.from"], 1);
  await expect.poll(() => east.depth("route.to")).toBe(1);

  await page.getByRole("searchbox").fill("route.to");
  await expect(rows(page)).toHaveCount(2);
  await page.getByRole("link", { name: "brokerdeck.capture.route" }).click();
  await expect(dialog).toContainText("reserved for message capture");
  await expect(dialog.getByRole("button", { name: "Delete" })).toBeDisabled();
  await page.keyboard.press("Escape");

  await page.getByRole("link", { name: "route.copy" }).click();
  await dialog.getByRole("button", { name: "Delete" }).click();
  await confirmChange(page, "Delete", "route.copy");
  await expect(rows(page)).toHaveCount(1);
  expect(await east.names("DivertNames")).not.toContain("route.copy");
});

test("a long list loads as it is scrolled", async ({ page, cluster, west }) => {
  await west.createQueues(Array.from({ length: 140 }, (_, index) => `route.many.${1000 + index}`));
  await page.goto(`${cluster}/addresses?q=route.many`);
  await expectAfterRefresh(page, page.getByRole("main"), "99 addresses so far");
  await page.keyboard.press("j");
  await page.keyboard.press("End");
  await expect(page.getByText("140 addresses", { exact: true })).toBeVisible();
});
