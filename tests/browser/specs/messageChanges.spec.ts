import { expect } from "@playwright/test";
import { expectAccessible } from "../support/accessibility";
import { chooseForGood, chooseFromMenu } from "../support/changeDialog";
import { test } from "../support/messageFixtures";
import { messageRows, numbered } from "../support/messages";

test("ticked messages on two nodes are moved as one change, after a refused target", async ({
  page,
  makeQueue,
}) => {
  const [source, target] = [await makeQueue("move.from"), await makeQueue("move.to")];
  await makeQueue("move.disabled", { options: { enabled: false } });
  await source.fill("east", numbered(2));
  await source.fill("west", numbered(2, "western"));
  await source.browse();
  await messageRows(page).nth(1).getByRole("checkbox").click();
  await messageRows(page)
    .nth(3)
    .getByRole("checkbox")
    .click({ modifiers: ["Shift"] });
  await page.reload();
  await page.getByRole("region", { name: "Ticked messages" }).getByRole("button", { name: "Move" }).click();

  const dialog = page.getByRole("dialog", { name: "Move 3 messages" });
  await dialog.getByLabel("Move to").fill("move.disabled");
  await page.keyboard.press("Enter");
  await expect(dialog.getByRole("alert")).toContainText("is disabled");
  await expect(dialog.getByRole("button", { name: "Move", exact: true })).toHaveCount(0);
  await dialog.getByRole("button", { name: "Back" }).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("move.to");
  await page.keyboard.press("Enter");
  await expect(dialog).toContainText("Moves 3 messages from move.from to move.to");
  await expect(dialog.getByRole("listitem")).toHaveText([/east1 message/, /west2 messages/]);
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Move", exact: true }).click();
  await expect(dialog.getByRole("alert")).toContainText("3 moved");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Done" }).click();
  await expect(messageRows(page)).toHaveText([/order 0/]);
  expect(await target.messages()).toHaveLength(3);
});

test("a purge needs the name, and goes back to its preview if the queue outgrows the cap", async ({
  page,
  makeQueue,
}) => {
  const [queue, neighbour] = [
    await makeQueue("wipe.a*", { address: "wipe.star" }),
    await makeQueue("wipe.ab"),
  ];
  await queue.fill("east", numbered(3));
  await neighbour.fill("east", numbered(1));
  await queue.browse();
  await chooseFromMenu(page, "Bulk", "Purge all");
  await chooseForGood(page);

  const dialog = page.getByRole("dialog");
  const name = dialog.getByLabel("Type wipe.a* to confirm");
  await expect(dialog).toContainText("point-in-time");
  await name.fill("wipe.a");
  await expect(dialog.getByRole("button", { name: "Purge" })).toBeDisabled();

  await queue.fill("east", numbered(1000));
  await name.fill("wipe.a*");
  await name.press("Enter");
  await expect(dialog).toContainText("over the safety cap of 1,000");
  const override = dialog.getByRole("button", { name: "Override the cap and purge" });
  await expect(override).toBeDisabled();
  await name.fill("wipe.a*");
  await override.click();
  await expect(dialog.getByRole("alert")).toContainText("1,003 purged");
  await page.keyboard.press("Escape");
  await expect(page.getByText("0 ready, 0 in flight, 0 scheduled")).toBeVisible();
  expect(await neighbour.messages()).toHaveLength(1);
});

test("a move over the cap becomes a paced run, which is paused, resumed and stopped", async ({
  page,
  makeQueue,
}) => {
  const [source, target] = [await makeQueue("pace.from"), await makeQueue("pace.to")];
  await source.fill("east", numbered(1000));
  await source.fill("west", numbered(1));
  await source.browse();
  await chooseFromMenu(page, "Bulk", "Move all");
  const dialog = page.getByRole("dialog");
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  await dialog.getByLabel("Move to").fill(target.name);
  await page.keyboard.press("Enter");
  await dialog.getByLabel("Messages a second").selectOption("10");
  await expect(dialog).toContainText("up to 10 a second");
  await dialog.getByLabel("Type pace.from to confirm").fill(source.name);
  await button("Override the cap and move").click();
  await dialog.getByRole("link", { name: "Open the run" }).click();

  const state = page.getByRole("region", { name: /Progress|Reconciliation/ }).getByRole("status");
  await button("Pause").click();
  await expect(state).toHaveText("Paused");
  await button("Resume").click();
  await expect(state).toHaveText("Running");
  await button("Stop").click();
  await button("Stop the run").click();
  await expect(state).toHaveText("Stopped");
  const moved = await page.locator("dl [data-part=done] data").getAttribute("value");
  expect(await target.messages()).toHaveLength(Number(moved));
});

test("a change whose answer is lost says to look first, and offers no retry", async ({ page, makeQueue }) => {
  const queue = await makeQueue("delete.lost");
  await queue.fill("east", numbered(3));
  await page.route(/messages\/delete\?dryRun=false$/, async (route) => {
    await route.fetch();
    await route.abort();
  });
  await queue.browse({ filter: "n > 0" });
  await chooseFromMenu(page, "Bulk", "Delete all matches");
  await chooseForGood(page);

  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Type delete.lost to confirm").fill("delete.lost");
  await page.keyboard.press("Enter");
  await expect(dialog.getByRole("alert")).toContainText("look before you repeat");
  await expect(dialog.getByRole("button")).toHaveText(["", "Close"]);
  await page.keyboard.press("Enter");
  await expect(page.getByText("No message matches")).toBeVisible();
  expect(await queue.messages()).toHaveLength(1);
});
