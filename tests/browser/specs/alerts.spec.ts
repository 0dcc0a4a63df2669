import { createHmac } from "node:crypto";
import { expect, type Page } from "@playwright/test";
import { expectAccessible } from "../support/accessibility";
import { chooseFromMenu } from "../support/changeDialog";
import { test as base, CLUSTER_NAME, sweep } from "../support/fixtures";
import { expectNoOverflow } from "../support/overflow";
import { type Receiver, startReceiver } from "../support/receiver";

const RULE = "Spec backlog";
const CHANNEL = "Spec hook";
const WAITS = ["group-wait", "group-gap", "settle"].map((name) => `/api/v1/settings/alerts.${name}-seconds`);

const test = base.extend<{ receiver: Receiver }>({
  /** Afterwards, the spec's rule and channel go with it. */
  async receiver({ page, cluster: _signedIn }, use) {
    const receiver = await startReceiver();
    await use(receiver);
    for (const path of ["/api/v1/alerts/rules", "/api/v1/channels"]) {
      const { items } = (await (await page.request.get(path)).json()) as {
        items: { id: string; name?: string; definition?: { name: string } }[];
      };
      const own = items.filter(({ name, definition }) => name === CHANNEL || definition?.name === RULE);
      for (const { id } of own) await expect(await page.request.delete(`${path}/${id}`)).toBeOK();
    }
    receiver.close();
  },
});

async function press(page: Page, ...buttons: string[]): Promise<void> {
  for (const name of buttons) await page.getByRole("button", { name, exact: true }).last().click();
}

/** Presses a dialog's buttons in turn, the last of which closes it. */
async function finish(page: Page, ...buttons: string[]): Promise<void> {
  const dialog = page.getByRole("dialog");
  for (const name of buttons) await dialog.getByRole("button", { name, exact: true }).click();
  await expect(dialog).toBeHidden();
}

const openTab = (page: Page, name: string): Promise<void> =>
  page.getByRole("navigation", { name: "Sections" }).getByRole("link", { name }).click();

test("a webhook is added, tested, edited without its secrets, and deleted", async ({ page, receiver }) => {
  const [main, dialog] = [page.getByRole("main"), page.getByRole("dialog")];
  await page.goto("/alerts");
  await expect(main).toContainText("Alerts reach nobody: there is no channel.");
  await page.getByRole("link", { name: "Add a channel" }).click();
  await dialog.getByLabel("Name").fill(CHANNEL);
  await dialog.getByLabel("Kind").selectOption("Webhook");
  await dialog.getByLabel("URL").fill(`${receiver.url}/hook?token=never-shown-again`);
  await dialog.getByLabel("Default channel").uncheck();
  await press(page, "Preview", "Add channel");
  const secret = await dialog.getByText(/^whsec_/).innerText();
  await finish(page, "Done");
  await expect(main).toContainText("Alerts of 4 rules reach nobody.");

  receiver.status = 403;
  await press(page, `Test ${CHANNEL}`);
  await expect(page.getByRole("alert")).toContainText("The receiver answered 403");

  await press(page, `Edit ${CHANNEL}`);
  await expect(dialog.getByLabel("URL")).toHaveValue("");
  expect(await page.content()).not.toMatch(/never-shown-again|whsec_/);
  await expectAccessible(page);
  await finish(page, "Preview", "Save channel");

  receiver.status = 200;
  await press(page, `Test ${CHANNEL}`);
  await expect(page.getByRole("alert")).toContainText("The receiver accepted the test");
  const { url, headers, body } = receiver.requests[1] ?? {};
  const signature = createHmac("sha256", Buffer.from(secret.slice("whsec_".length), "base64"))
    .update(`${headers?.["webhook-id"]}.${headers?.["webhook-timestamp"]}.${body}`)
    .digest("base64");
  expect([url, headers?.["webhook-signature"]]).toEqual(["/hook?token=never-shown-again", `v1,${signature}`]);

  await chooseFromMenu(page, `More actions for ${CHANNEL}`, "Delete");
  await finish(page, "Delete");
  await expect(main).toContainText("there is no channel");
});

test("a rule's alerts go out as one, are acknowledged and silenced, and end", async ({
  page,
  cluster,
  east,
  receiver,
}) => {
  const [main, dialog] = [page.getByRole("main"), page.getByRole("dialog")];
  const first = "alarm.<b>bold</b>";
  const queues = [first, ...Array.from({ length: 13 }, (_, index) => `alarm.q${index}`)];
  const group = page.getByRole("article", { name: RULE });
  const row = group.getByRole("listitem").filter({ hasText: first });
  const delivery = page
    .getByRole("listitem")
    .filter({ hasText: `${RULE}: 14 firing` })
    .first();
  await east.createQueues(queues, 2);
  try {
    for (const wait of WAITS) await expect(await page.request.put(wait, { data: { value: 0 } })).toBeOK();
    const data = { name: CHANNEL, kind: "webhook", url: receiver.url };
    await expect(await page.request.post("/api/v1/channels", { data })).toBeOK();
    await sweep(page, cluster);

    await page.goto("/");
    await page.getByRole("button", { name: "Search" }).click();
    await page.getByRole("combobox").fill("new alert rule");
    await page.keyboard.press("Enter");
    const matches = dialog.getByRole("region", { name: "Matches now" });
    await dialog.getByLabel("Name").fill(RULE);
    await dialog.getByLabel("Queues").fill("alarm.*, !");
    await expect(matches).toContainText("a ! needs a pattern after it");
    await dialog.getByLabel("Queues").fill("alarm.*");
    await dialog.getByLabel("Value").fill("1");
    await expect(matches).toContainText("14 matches in 1 cluster");
    await dialog.getByLabel("Lasting").fill("0");
    await dialog.getByLabel("Severity").selectOption("Critical");
    await dialog.getByLabel(CHANNEL).check();
    await expectAccessible(page);
    receiver.status = 503;
    await finish(page, "Preview", "Create rule");
    await expect(page.getByRole("link", { name: /^Alerts \d+ firing/ })).toBeVisible();

    await expect.poll(() => receiver.requests.length).toBeGreaterThan(0);
    await openTab(page, "Channels");
    await expect(delivery).toContainText(/Waiting.*The receiver answered 503/);
    receiver.status = 200;
    // The log's link is the notification's.
    await delivery.getByRole("link").click();
    await expect(page).toHaveURL(/\/alerts\?cluster=.+&rule=.+/);
    await expect(group).toContainText("14 alerts");
    await expect(group.getByRole("listitem")).toHaveCount(12);
    await row.getByRole("link").click();
    await expect(page.getByRole("heading", { name: first })).toBeVisible();
    await page.goBack();

    await press(page, "Acknowledge all");
    await dialog.getByLabel("Note").fill("Restarting the consumers");
    await finish(page, "Acknowledge");
    await expect(row).toContainText(/Acknowledged by admin .*: Restarting the consumers/);
    await press(page, `Take back acknowledgement of ${first}`);
    await finish(page, "Take back");
    await press(page, `Silence ${first}`);
    await dialog.getByLabel("Reason").fill("Planned work");
    await press(page, "Preview");
    await expect(dialog).toContainText("It covers 1 open alert now");
    await finish(page, "Silence");
    await expect(group).toContainText("14 alerts · 13 acknowledged · 1 silenced");
    await expect(row).toContainText(/Silenced by admin until .* · Planned work/);
    await expectAccessible(page);
    await page.setViewportSize({ width: 375, height: 740 });
    await expectNoOverflow(page);
    await page.setViewportSize({ width: 1440, height: 900 });

    await openTab(page, "Silences");
    await press(page, `End the silence of ${RULE} on ${first}`);
    await finish(page, "End");
    await expect(main).toContainText("Ended by admin");
    await openTab(page, "Channels");
    await expect(
      page.getByRole("listitem").filter({ hasText: RULE, hasNotText: "1 attempt" }).first(),
    ).toContainText("Delivered");

    await openTab(page, "Rules");
    await press(page, `Turn off ${RULE}`);
    await finish(page, "Turn off");
    await expect.poll(() => receiver.requests.at(-1)?.body, { timeout: 20_000 }).toContain("alert.resolved");
    await openTab(page, "Channels");
    await page
      .getByRole("link", { name: `${RULE}: 14 resolved` })
      .first()
      .click();
    await expect(main).toContainText("14 ended alerts");
    await page.getByRole("link", { name: first }).click();
    await expect(dialog).toContainText(new RegExp(`Rule turned off.*${CLUSTER_NAME}`));
    await page.keyboard.press("Escape");

    await openTab(page, "Rules");
    await chooseFromMenu(page, `More actions for ${RULE}`, "Delete");
    await finish(page, "Delete");
    await expect(main).not.toContainText(RULE);
  } finally {
    for (const wait of WAITS) await page.request.put(wait, { data: { value: null } });
    await Promise.all(queues.map((queue) => east.destroyQueue(queue)));
    await sweep(page, cluster);
  }
});
