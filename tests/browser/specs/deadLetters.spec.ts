import { expect, type Locator, type Page } from "@playwright/test";
import { expectAccessible } from "../support/accessibility";
import type { Broker } from "../support/broker";
import { chooseForGood, chooseFromMenu, confirmChange } from "../support/changeDialog";
import { expectAfterRefresh } from "../support/expectAfterRefresh";
import { sweep, test } from "../support/fixtures";

async function deadLetter(broker: Broker, counts: Record<string, number>): Promise<void> {
  for (const [queue, count] of Object.entries(counts)) {
    await broker.createQueues([queue], count);
    await broker.deadLetter(queue);
  }
}

const card = (page: Page, name: string): Locator => page.getByRole("region", { name, exact: true });

const group = (page: Page, origin: string): Locator =>
  page.getByRole("row").filter({ has: page.getByRole("link", { name: origin, exact: true }) });

test("a dead-letter queue is emptied: one group is retried, and the rest is purged", async ({
  page,
  cluster,
  east,
  west,
}) => {
  for (const broker of [east, west]) await broker.createDeadLetterQueue("graveyard", "pay.#");
  await deadLetter(east, { "pay.card": 5, "pay.it's": 3 });
  await deadLetter(west, { "pay.card": 2 });
  await west.send(["graveyard"], 1);

  await page.goto(`${cluster}/dead-letters?q=graveyard`);
  await expectAfterRefresh(page, card(page, "graveyard"), "11 messages");
  await expect(card(page, "graveyard").getByRole("listitem")).toHaveText(["11 messages", "east 8", "west 3"]);
  await expect(group(page, "pay.card").getByRole("cell").first()).toHaveText("7");
  await expect(group(page, "No origin recorded").getByRole("button", { name: /^Retry/ })).toHaveCount(0);
  await expectAccessible(page);

  await page.getByRole("button", { name: "Retry dead letters of pay.card" }).click();
  await expect(page.getByRole("dialog")).toContainText("7 messages");
  await confirmChange(page, "Retry");
  await expect(group(page, "pay.card")).toBeHidden();
  expect([await east.depth("pay.card"), await west.depth("pay.card")]).toEqual([5, 2]);

  await chooseFromMenu(page, "More actions for graveyard", "Purge");
  await expect(page.getByRole("dialog")).toContainText("4 messages");
  expect(await east.depth("graveyard")).toBe(3);
  await expectAccessible(page);
  await chooseForGood(page);
  await confirmChange(page, "Purge permanently", "graveyard");
  await expect(card(page, "Empty dead-letter queues").getByRole("link", { name: "graveyard" })).toBeVisible();
  expect([await east.depth("graveyard"), await west.depth("graveyard")]).toEqual([0, 0]);
  expect(await east.depth("pay.it's")).toBe(0);

  await page.goto("/audit?action=messages.retry&outcome=succeeded");
  const record = page.getByRole("row").filter({ hasText: "Retry messages" }).first();
  await expect(record.locator("[data-kind=figure]")).toHaveText("7");
});

test("a group is browsed and deleted by keyboard, and the others stay", async ({ page, cluster, east }) => {
  await east.createDeadLetterQueue("morgue", "ship.#");
  await deadLetter(east, { "ship.<b>x</b>": 2, "ship.sea": 4 });
  await sweep(page, cluster);
  await page.goto(`${cluster}/dead-letters?queue=morgue`);
  await expectAfterRefresh(page, card(page, "morgue"), "6 messages");
  await page.getByRole("link", { name: "ship.<b>x</b>" }).click();
  await expect(page).toHaveURL(/name=morgue.*filter=_AMQ_ORIG_QUEUE/);
  await page.goBack();

  const menu = page.getByRole("button", { name: "More actions for dead letters of ship.<b>x</b>" });
  async function chooseDelete(): Promise<void> {
    await expect(page.getByRole("menu")).toBeVisible();
    await expect(page.getByRole("menuitem").first()).toBeFocused();
    await page.keyboard.press("End");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("dialog")).toContainText("2 messages");
  }
  await menu.press("Enter");
  await expectAccessible(page);
  await chooseDelete();
  await page.keyboard.press("Escape");
  await expect(menu).toBeFocused();
  await page.keyboard.press("Enter");
  await chooseDelete();
  await chooseForGood(page);
  await confirmChange(page, "Delete permanently", "morgue");
  await expect(card(page, "morgue")).toContainText("4 messages");
  expect(await east.depth("morgue")).toBe(4);
});

test("what the groups leave out is counted, and a deeper scan covers it", async ({ page, cluster, east }) => {
  const setBudget = async (value: number) =>
    expect(await page.request.put("/api/v1/settings/safety.scan-budget", { data: { value } })).toBeOK();
  await east.createDeadLetterQueue("crypt", "deep.#");
  await east.createDeadLetterQueue("vault", "shallow.#");
  await deadLetter(east, { "deep.one": 10, "shallow.one": 9 });
  // Enough for either queue, but not for both.
  await setBudget(10);
  try {
    await page.goto(`${cluster}/dead-letters?q=crypt`);
    await expectAfterRefresh(page, card(page, "crypt"), "The groups leave out");
    await expectAccessible(page);
    await page.getByRole("button", { name: "Scan deeper into crypt" }).click();
    await expect(page).toHaveURL(/queue=crypt/);
    await expect(group(page, "deep.one").getByRole("cell").first()).toHaveText("10");
    await expect(page.getByText("The groups leave out")).toBeHidden();
  } finally {
    await setBudget(20_000);
  }
});

test("nodes that cannot be read never look like an absence of dead letters", async ({ page, cluster }) => {
  const fault = { code: "broker-access-denied", detail: "The settings may not be read." };
  const node = (name: string, fails: boolean) => ({
    node: name,
    nodeName: name,
    capped: false,
    fault: fails ? fault : null,
  });
  let nodes = [node("east", false), node("west", true)];
  await page.route("**/dlq", (route) =>
    route.fulfill({ json: { items: [], nextCursor: null, nodes, complete: false, readAt: new Date() } }),
  );
  await page.goto(`${cluster}/dead-letters`);
  await expect(page.getByText("The dead letters of west could not be read")).toBeVisible();
  await expect(page.getByRole("heading", { name: "There may be dead letters" })).toBeVisible();

  nodes = [node("east", true), node("west", true)];
  await page.getByRole("button", { name: "Refresh" }).click();
  await expect(page.getByRole("alert")).toContainText("The dead letters cannot be read");
  await expectAccessible(page);
});

test("dead letters are read no more often than every 30 s", async ({ page, cluster }) => {
  let reads = 0;
  page.on("request", (request) => {
    if (request.url().endsWith("/dlq")) reads += 1;
  });
  await page.clock.install();
  await page.goto(`${cluster}/dead-letters`);
  await expect(page.getByText("2 of 2 nodes answered")).toBeVisible();
  // The rest of the console reloads every 15 s.
  const reloaded = page.waitForResponse(/\/clusters$/);
  await page.clock.fastForward(16_000);
  await reloaded;
  expect(reads).toBe(1);
  await page.clock.fastForward(15_000);
  await expect.poll(() => reads).toBe(2);
});
