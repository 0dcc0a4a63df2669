import { expect } from "@playwright/test";
import { expectAccessible } from "../support/accessibility";
import { chooseFromMenu, confirmChange } from "../support/changeDialog";
import { expectAfterRefresh } from "../support/expectAfterRefresh";
import { sweep } from "../support/fixtures";
import { test } from "../support/messageFixtures";
import { messageRows, numbered } from "../support/messages";
import { connectStomp, stompEndpoint } from "../support/stompClient";

test("messages are parked and restored, by Undo and from the trash", async ({ page, cluster, makeQueue }) => {
  const dialog = page.getByRole("dialog");
  const queue = await makeQueue("undo.me");
  await queue.fill("east", numbered(3));
  await queue.fill("west", numbered(1, "western"));
  await queue.browse();
  await page.getByRole("checkbox", { name: "Tick the listed messages" }).click();
  await page.getByRole("button", { name: "Delete" }).click();
  await dialog.getByLabel("Type undo.me to confirm").fill("undo.me");
  await expect(dialog).toContainText("Parking frees no disk");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Move to trash" }).click();
  await dialog.getByRole("button", { name: "Undo" }).click();
  await expect(dialog).toContainText("Restores 4 messages from the trash");
  await confirmChange(page, "Restore");
  await expect(messageRows(page)).toHaveCount(4);

  await chooseFromMenu(page, "Bulk", "Purge all");
  await confirmChange(page, "Move to trash", "undo.me");
  await expect(page.getByText("No message is ready")).toBeVisible();
  await page.goto(`${cluster}/trash`);
  await page.getByRole("link", { name: "undo.me" }).click();
  await page.getByRole("button", { name: "3 on east" }).click();
  await messageRows(page).filter({ hasText: "order 1" }).getByRole("checkbox").click();
  await expect(page.getByRole("main")).not.toContainText("brokerdeck.trash");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Restore", exact: true }).click();
  await confirmChange(page, "Restore");
  await expect(messageRows(page)).toHaveCount(2);
  expect((await queue.messages()).map(({ body }) => body)).toEqual(["order 1"]);

  await chooseFromMenu(page, "More actions for undo.me", "Empty");
  await confirmChange(page, "Delete permanently", "undo.me");
  await expect(page.getByText("This is no longer in the trash")).toBeVisible();
});

test("a replay halts without a consumer, and delivers with one", async ({ page, cluster, demo, east }) => {
  const dialog = page.getByRole("dialog");
  async function replay(): Promise<void> {
    await page.getByRole("button", { name: "Replay dead letters of canary.work" }).click();
    await dialog.getByRole("button", { name: "Replay", exact: true }).click();
  }
  await east.createDeadLetterQueue("cage", "canary.#");
  await east.createQueues(["canary.work"], 14);
  await east.deadLetter("canary.work");
  await page.goto(`${cluster}/dead-letters?queue=cage`);
  await expectAfterRefresh(page, page.getByRole("main"), "14 messages");
  await replay();
  await expect(dialog).toContainText("Halted: the target has no consumer");
  await dialog.getByRole("button", { name: "Done" }).click();
  await expect(page.getByRole("link", { name: /^Runs.*halted/ })).toBeVisible();

  const stomp = connectStomp(demo, await stompEndpoint(page, cluster, demo), "canary");
  try {
    stomp.subscribe("canary.work", "1 = 1");
    await expect.poll(async () => (await east.queue("canary.work"))?.consumerCount).toBe("1");
    await replay();
    await dialog.getByRole("link", { name: "Open the run" }).click();
    await expect(page.getByRole("region", { name: "Reconciliation" })).toContainText(
      "14 delivered, 0 bounced",
    );
    await expect(page.getByRole("list", { name: "Steps" }).getByRole("listitem")).toHaveText([
      "1",
      "10",
      "3",
    ]);
    await expectAccessible(page);
    expect(await east.depth("cage")).toBe(0);
  } finally {
    stomp.disconnect();
    await Promise.all([east.removeAddress("canary.work"), east.removeAddress("cage")]);
  }
});

test("ticked queues are paused as one run", async ({ page, cluster, east, makeQueue }) => {
  const names = [(await makeQueue("herd.a")).name, (await makeQueue("herd.b")).name];
  await sweep(page, cluster);
  await page.goto(
    `${cluster}/queues?${new URLSearchParams(names.map((name) => ["tick", JSON.stringify([name])]))}`,
  );
  await chooseFromMenu(page, "Manage 2", "Pause delivery");
  await confirmChange(page, "Pause");
  for (const name of names) expect((await east.queue(name))?.paused).toBe("true");
});

test("the gate gives its reasons, and a check that fails never looks safe", async ({ page, cluster }) => {
  const dialog = page.getByRole("dialog");
  await page.goto(`${cluster}/topology`);
  await page.getByRole("button", { name: /^Safe to remove/ }).click();
  await expect(dialog.getByRole("alert")).toContainText("Not safe");
  await expect(dialog.getByRole("listitem").filter({ hasText: "Messages on the node" })).toContainText(
    "Failed",
  );
  await expect(dialog).toContainText("brokerdeck check scale-down --cluster shop-production --node");
  await expectAccessible(page);

  await page.route("**/checks/*", (route) => route.fulfill({ status: 502, body: "" }));
  await dialog.getByRole("button", { name: "Check again" }).click();
  await expect(dialog.getByRole("alert")).toContainText("Not known to be safe");
  await expect(dialog.getByRole("listitem")).toHaveCount(0);
});
