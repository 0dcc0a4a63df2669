import { expect, type Locator, type Page } from "@playwright/test";

/** The server shares an answer for a few seconds, so the first may be from before the staging. */
export async function expectAfterRefresh(page: Page, locator: Locator, text: string): Promise<void> {
  await expect(async () => {
    await page.getByRole("button", { name: "Refresh" }).click();
    await expect(locator).toContainText(text, { timeout: 3000 });
  }).toPass({ timeout: 30_000 });
}
