import { expect } from "@playwright/test";
import { expectAccessible } from "../support/accessibility";
import { CLUSTER_NAME, test } from "../support/fixtures";

test("the palette reaches a queue, a screen and an action by keyboard alone", async ({ page, cluster }) => {
  async function choose(typed: string, first: RegExp): Promise<void> {
    await page.keyboard.press("ControlOrMeta+k");
    await expect(page.getByRole("combobox")).toBeFocused();
    await page.keyboard.type(typed);
    await expect(page.getByRole("option", { selected: true })).toHaveText(first);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("dialog")).toBeHidden();
  }

  await page.goto("/");
  await page.getByRole("button", { name: "Search" }).click();
  await expect(page.getByRole("option", { name: /^Overview/ })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  await choose("DUNNING", /billing\.dunning.*7 messages/);
  await expect(page.getByRole("heading", { name: "billing.dunning" })).toBeVisible();
  await choose("shop topo", new RegExp(`Topology ${CLUSTER_NAME}`));
  await expect(page).toHaveURL(`${cluster}/topology`);
  await choose("dark", /Dark theme/);
  await expect(page.locator("html")).toHaveAttribute("data-mantine-color-scheme", "dark");
  await choose("sign out", /Sign out/);
  await expect(page.getByRole("heading", { name: "Sign in to Brokerdeck" })).toBeVisible();
  expect((await page.request.get("/api/v1/auth/me")).status()).toBe(401);
});
