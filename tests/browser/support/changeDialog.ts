import { expect, type Page } from "@playwright/test";

/** Applies the change whose preview is open, and closes its result once it has succeeded. */
export async function confirmChange(page: Page, button: string, typedName?: string): Promise<void> {
  const dialog = page.getByRole("dialog");
  const confirm = dialog.getByRole("button", { name: button, exact: true });
  if (typedName !== undefined) {
    const field = dialog.getByLabel(`Type ${typedName} to confirm`);
    await expect(field).toBeVisible();
    await expect(confirm).toBeDisabled();
    await field.fill(typedName);
  }
  await confirm.click();
  await dialog.getByRole("button", { name: "Done" }).click();
  await expect(dialog).toBeHidden();
}

/** Has a purge or a delete pass the trash by. */
export async function chooseForGood(page: Page): Promise<void> {
  await page.getByRole("dialog").getByRole("button", { name: "Delete for good" }).click();
}

export async function chooseFromMenu(page: Page, menu: string, item: string): Promise<void> {
  await page.getByRole("button", { name: menu, exact: true }).click();
  await page.getByRole("menuitem", { name: item }).click();
}
