import { expect } from "@playwright/test";
import { expectAccessible } from "../support/accessibility";
import { CLUSTER_NAME, gridRows, test } from "../support/fixtures";

test("from sign-in, through guided registration, to the deepest queue", async ({ page, demo }) => {
  const [east, backup, west] = demo.brokers;

  await test.step("sign in", async () => {
    await page.goto("/");
    await page.getByLabel("Username").fill(demo.username);
    await page.getByLabel("Password", { exact: true }).fill("not the password");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("alert")).toContainText(/password/i);
    await expectAccessible(page);
    await page.getByLabel("Password", { exact: true }).fill(demo.password);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("heading", { name: "Add your first cluster" })).toBeVisible();
    await expectAccessible(page);
  });

  await test.step("mistakes are named", async () => {
    await page.getByRole("link", { name: "Add a cluster" }).click();
    await page.getByLabel("Name", { exact: true }).fill(CLUSTER_NAME);
    await page.getByLabel("Broker URLs").fill(`tcp://${new URL(east.url).host}`);
    await page.getByLabel("Broker username").fill(demo.brokerUsername);
    await page.getByLabel("Broker password").fill("not the password");
    await page.getByText("Origin and TLS", { exact: true }).click();
    await page.getByRole("button", { name: "Test connection" }).click();
    await expect(page.getByRole("alert")).toContainText("messaging");
    await expectAccessible(page);

    await page.getByLabel("Broker URLs").fill(` ${new URL(east.url).host} `);
    await page.getByRole("button", { name: "Test connection" }).click();
    await expect(page.getByText("0 of 1 passed")).toBeVisible();
    await expect(page.getByRole("button", { name: "Add cluster" })).toBeDisabled();
    await expect(page.getByRole("button", { name: "Change the credentials" })).toBeVisible();
    await expect(page.getByRole("button", { name: "Test again" })).toBeHidden();
    await page.goBack();
    await expect(page.getByLabel("Broker username")).toHaveValue(demo.brokerUsername);
  });

  await test.step("the other brokers are found, and confirmed one by one", async () => {
    await page.getByLabel("Broker password").fill(demo.brokerPassword);
    await page.getByRole("button", { name: "Test connection" }).click();
    await page.getByRole("button", { name: "Back" }).click();
    await page.getByRole("button", { name: "Test connection" }).click();
    await expect(page.getByText("1 of 1 passed")).toBeVisible();
    await expect(page.getByRole("heading", { name: `Brokers of ${CLUSTER_NAME}` })).toBeFocused();
    const guesses = page.getByRole("textbox", { name: /^Console URL of/ });
    const guessed = await guesses.evaluateAll((inputs: HTMLInputElement[]) =>
      inputs.map(({ value }) => value),
    );
    expect(guessed.toSorted()).toEqual([backup.url, west.url].toSorted());
    await expectAccessible(page);
    for (const passed of [2, 3]) {
      await page
        .getByRole("button", { name: /^Confirm/ })
        .first()
        .click();
      await expect(page.getByText(`${passed} of ${passed} passed`)).toBeVisible();
      await expect(page.locator("main :focus")).toBeAttached();
    }
    await page.getByRole("button", { name: "Add cluster", exact: true }).click();
  });

  await test.step("the deepest queue is first, and opens", async () => {
    await expect(page.getByRole("region", { name: "Coverage" })).toContainText("2 of 2 nodes answered");
    await expect(gridRows(page).first().getByRole("link")).toHaveText(demo.deepestQueue);
    await expect(gridRows(page).first()).toContainText("2 of 2");
    await gridRows(page).first().locator("[data-column=depth]").click();
    await expect(page.getByRole("heading", { name: demo.deepestQueue })).toBeVisible();
    await expect(page.getByRole("table", { name: "Figures by node" }).getByRole("rowheader")).toHaveText([
      east.name,
      west.name,
    ]);
    await expect(page.getByRole("row", { name: /Dead-letter address/ })).toContainText("DLQ");
  });
});
