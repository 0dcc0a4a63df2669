import { expect } from "@playwright/test";
import { expectAccessible } from "../support/accessibility";
import { CLUSTER_NAME, test } from "../support/fixtures";

test("a token is shown once, works, and is revoked", async ({ page, cluster, request }) => {
  await page.goto("/settings");
  await page.getByRole("button", { name: "New token" }).click();
  await page.getByLabel("Name", { exact: true }).fill("deploy-check");
  await page.keyboard.press("Enter");
  const token = await page.getByText(/^bd_/).innerText();
  await page.getByRole("button", { name: "MCP" }).click();
  await expect(page.getByRole("dialog")).toContainText(`${new URL(page.url()).origin}/mcp`);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Done" }).click();
  await expect(page.getByText(token)).toBeHidden();

  const call = () => request.get(`/api/v1${cluster}`, { headers: { authorization: `Bearer ${token}` } });
  await expect(page.getByText("Never used")).toBeVisible();
  await expect(await call()).toBeOK();
  await page.reload();
  await expect(page.getByText("Last used")).toBeVisible();
  await page.getByRole("button", { name: "Revoke deploy-check" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByText("No tokens")).toBeVisible();
  expect((await call()).status()).toBe(401);
});

test("a narrowed token reads only clients, until the client API is switched off", async ({
  page,
  cluster,
  request,
}) => {
  await page.goto("/settings");
  await page.getByRole("button", { name: "New token" }).click();
  await page.getByLabel("Name", { exact: true }).fill("inventory");
  await page.getByRole("button", { name: "Add a grant" }).click();
  await page.getByLabel("Role 1").selectOption("client-lister");
  await page.getByLabel("Place 1").selectOption(`On ${CLUSTER_NAME}`);
  await page.getByRole("button", { name: "Create token" }).click();
  const headers = { authorization: `Bearer ${await page.getByText(/^bd_/).innerText()}` };
  await page.getByRole("button", { name: "Done" }).click();
  await expect(page.getByText(`client-lister on ${CLUSTER_NAME}`)).toBeVisible();
  const call = (part: string) => request.get(`/api/v1${cluster}/${part}`, { headers });
  await expect(await call("clients")).toBeOK();
  expect((await call("queues")).status()).toBe(404);

  const clientApi = page.getByRole("switch", { name: "Client API" });
  for (const checked of [false, true]) {
    await clientApi.press("Space");
    await page.getByRole("button", { name: "Apply" }).click();
    await expect(page.getByRole("dialog")).toBeHidden();
    await expect(clientApi).toBeChecked({ checked });
    await expect.poll(async () => (await call("clients")).ok()).toBe(checked);
  }
  await page.getByRole("button", { name: "Revoke inventory" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByText("No tokens")).toBeVisible();
});

test("a setting is previewed, applied and reset", async ({ page, cluster: _signedIn }) => {
  const ceiling = page.getByRole("spinbutton", { name: /^Call ceiling/ });
  await page.goto("/settings");
  const initial = await ceiling.inputValue();
  await ceiling.fill("17");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog").getByRole("status")).toContainText("17");
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await page.reload();
  await expect(ceiling).toHaveValue("17");
  await page.getByRole("button", { name: "Reset Call ceiling" }).click();
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(ceiling).toHaveValue(initial);
});

test("a wrong password fails the test before it is saved, and the right one passes", async ({
  page,
  cluster,
  demo,
}) => {
  const review = page.getByRole("button", { name: "Preview changes" });
  const dialog = page.getByRole("dialog");
  await page.goto(`${cluster}/settings`);
  await page.getByLabel("Broker password").fill("not the password");
  await review.click();
  await expect(dialog.getByRole("button", { name: "Save anyway" })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(review).toBeFocused();

  await page.getByLabel("Broker password").fill(demo.brokerPassword);
  await review.click();
  await dialog.getByRole("button", { name: "Save", exact: true }).click();
  await expect(page.getByText("Saved.")).toBeVisible();
  await expect(page.getByLabel("Broker password")).toHaveValue("");
});

test("a removed broker shows as unregistered, until it is confirmed again", async ({
  page,
  cluster,
  demo,
}) => {
  const backup = demo.brokers[1];
  const dialog = page.getByRole("dialog");
  await page.goto(`${cluster}/settings`);
  await page.getByRole("button", { name: `Remove ${backup.name}` }).click();
  await dialog.getByRole("button", { name: "Remove" }).click();
  await expect(page.getByText(backup.url)).toBeHidden();

  await page.getByRole("link", { name: "Topology" }).click();
  await page
    .getByRole("region", { name: "Topology graph" })
    .getByRole("button", { name: /^Confirm/ })
    .click();
  await expect(dialog.getByLabel("Console or Jolokia URL")).toHaveValue(backup.url);
  await dialog.getByRole("button", { name: "Test connection" }).click();
  await dialog.getByRole("button", { name: "Add broker", exact: true }).click();
  await expect(page.getByRole("article").getByRole("heading", { name: backup.name })).toBeVisible();
  await expect(page.getByText("not registered")).toHaveCount(0);
});
