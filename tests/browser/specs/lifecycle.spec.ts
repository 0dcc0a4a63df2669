import { expect } from "@playwright/test";
import { expectAccessible } from "../support/accessibility";
import { chooseForGood, chooseFromMenu, confirmChange } from "../support/changeDialog";
import { queueRow, sweep, test } from "../support/fixtures";

const MENU = "Manage queue";

test("a queue is created, edited, paused on one node, resumed and deleted", async ({
  page,
  cluster,
  east,
  west,
}) => {
  const name = 'life/注文 "1"';
  const dialog = page.getByRole("dialog");
  const preview = () => dialog.getByRole("button", { name: "Preview" }).click();
  await page.goto(`${cluster}/queues`);
  await page.getByRole("button", { name: "New queue" }).click();
  await dialog.getByLabel("Name", { exact: true }).fill(name);
  await dialog.getByText("Options").click();
  await dialog.getByLabel("Filter").fill("region = 'eu'");
  await expectAccessible(page);
  await preview();
  await confirmChange(page, "Create queue");
  await queueRow(page, name).getByRole("link", { name }).click();

  await chooseFromMenu(page, MENU, "Edit options");
  await expect(dialog.getByLabel("Filter")).toHaveValue("region = 'eu'");
  await expect(dialog.getByRole("button", { name: "Preview" })).toBeDisabled();
  await dialog.getByLabel("Consumer limit").fill("3");
  const sent = page.waitForRequest((request) => request.method() === "PATCH");
  await preview();
  expect((await sent).postDataJSON()).toEqual({ queue: name, options: { maxConsumers: 3 } });
  await confirmChange(page, "Save");
  expect(await west.queue(name)).toMatchObject({ maxConsumers: "3", filter: "region = 'eu'" });

  await chooseFromMenu(page, MENU, "Pause delivery");
  await dialog.getByRole("radio", { name: /^west/ }).check();
  await expectAccessible(page);
  await preview();
  await confirmChange(page, "Pause");
  expect([(await east.queue(name))?.paused, (await west.queue(name))?.paused]).toEqual(["false", "true"]);

  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("combobox").fill("resume");
  await page.getByRole("option", { name: /^Resume delivery/ }).click();
  await preview();
  await confirmChange(page, "Resume");
  expect((await west.queue(name))?.paused).toBe("false");

  await chooseFromMenu(page, MENU, "Delete queue");
  await preview();
  await confirmChange(page, "Delete", name);
  await expect(page).toHaveURL(`${cluster}/queues`);
  expect([await east.queue(name), await west.queue(name)]).toEqual([undefined, undefined]);
});

test("purging life.a* leaves life.ab alone", async ({ page, cluster, east }) => {
  await east.createQueues(["life.a*", "life.ab"], 3);
  await sweep(page, cluster);
  await page.goto(`${cluster}/queues?q=life.a`);
  await page.getByRole("link", { name: "life.a*" }).click();
  await chooseFromMenu(page, MENU, "Purge messages");
  await chooseForGood(page);
  await confirmChange(page, "Purge permanently", "life.a*");
  expect([await east.depth("life.a*"), await east.depth("life.ab")]).toEqual([0, 3]);
});

test("deleting a queue that has consumers offers to disconnect them", async ({ page, cluster }) => {
  const dialog = page.getByRole("dialog");
  await page.goto(`${cluster}/queues/detail?name=orders.fulfilment`);
  await chooseFromMenu(page, MENU, "Delete queue");
  await dialog.getByRole("checkbox", { name: /^Disconnect its/ }).check();
  const sent = page.waitForRequest(/queues\/delete\?dryRun=true/);
  await dialog.getByRole("button", { name: "Preview" }).click();
  expect((await sent).postDataJSON()).toEqual({ queue: "orders.fulfilment", disconnectConsumers: true });
  await expect(dialog.getByLabel("Type orders.fulfilment to confirm")).toBeVisible();
});
