import { expect } from "@playwright/test";
import { expectAccessible } from "../support/accessibility";
import { test } from "../support/fixtures";

test("a wrong Core address shows its fault and takes Message I/O away, until it is cleared", async ({
  page,
  cluster,
  demo,
}) => {
  const dialog = page.getByRole("dialog");
  async function setAddress(address: string): Promise<void> {
    await page.getByRole("button", { name: "Edit west" }).click();
    if (address) await dialog.getByText("Core connection").click();
    await dialog.getByLabel("Core address").fill(address);
    await expectAccessible(page);
    await dialog.getByRole("button", { name: "Preview changes" }).click();
    await dialog.getByRole("button", { name: "Save broker" }).click();
  }

  await page.goto(`${cluster}/settings`);
  await expect(page.getByText(/^Core works at/)).toHaveCount(2);
  // The usual mistake: the web console's port.
  const { host } = new URL(demo.brokers[2].url);
  await setAddress(host);
  await expect(page.getByText(`Core fails at ${host}`)).toBeVisible();

  await page.getByRole("link", { name: "Capabilities" }).click();
  await page.getByRole("link", { name: "Edit Core settings" }).click();
  await setAddress("");
  await expect(page.getByText(/^Core works at/)).toHaveCount(2);
});
