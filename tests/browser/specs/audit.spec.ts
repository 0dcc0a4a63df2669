import { expect } from "@playwright/test";
import { expectAccessible } from "../support/accessibility";
import { exportedLines } from "../support/exportedLines";
import { test } from "../support/fixtures";

test("the audit trail is filtered, read by keyboard and exported", async ({
  page,
  cluster: _signedIn,
  request,
}) => {
  const refused = await request.post("/api/v1/auth/login", {
    data: { username: "nobody", password: "wrong" },
  });
  expect(refused.status()).toBe(401);
  const rows = page.getByRole("table", { name: "Audit trail" }).locator("tbody tr");
  const filter = (name: string) => page.getByRole("combobox", { name });
  await page.goto("/");
  await page.getByRole("link", { name: "Audit", exact: true }).click();
  await expect(rows.nth(1)).toContainText("Succeeded");
  await expectAccessible(page);

  await filter("User").selectOption("anonymous");
  await filter("Outcome").selectOption("Refused");
  await filter("Time").selectOption("Last hour");
  await expect(page).toHaveURL(/actor=anonymous.*time=1h/);
  await page.reload();
  await expect(rows.first()).toContainText("Refused");
  await expect(rows.filter({ hasText: "Succeeded" })).toHaveCount(0);

  await page.keyboard.press("j");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("127.0.0.1");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(rows.first().getByRole("link")).toBeFocused();

  const lines = await exportedLines(page);
  expect(lines).toHaveLength(await rows.count());
  expect(lines[0]).toMatch(/,anonymous,.*,auth\.login,.*,refused,/);

  await filter("Time").selectOption("Custom range");
  await page.getByLabel("To", { exact: true }).fill("2020-01-01T00:00");
  await page.getByRole("button", { name: "Clear filters" }).click();
  await expect(page).toHaveURL("/audit");
});
