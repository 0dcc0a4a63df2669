/** An impatient server of their own watches the demo's brokers, so that a finding takes seconds and not a minute. */
import { expect, type Locator, type Page } from "@playwright/test";
import { expectAccessible } from "../support/accessibility";
import { confirmChange } from "../support/changeDialog";
import { readDemo } from "../support/demo";
import { exportedLines } from "../support/exportedLines";
import { test as base, CLUSTER_NAME, queueFindings, sweep } from "../support/fixtures";
import { expectNoOverflow } from "../support/overflow";
import { ADMIN, freeAddress, serve } from "../support/server";
import { connectStomp, stompEndpoint } from "../support/stompClient";

const SETTINGS = {
  "diagnosis.window-seconds": 2,
  "diagnosis.interval-seconds": 1,
  "scrape.busy-interval-seconds": 1,
};
const VIEWER = { username: "viewer", password: "someone who only looks" };

let url: string;
let stopServer: (() => Promise<void>) | undefined;

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  demo: ({}, use) => use({ ...readDemo(), ...ADMIN, url }),
});

test.beforeAll(async ({ playwright }) => {
  url = await freeAddress();
  stopServer = await serve(url);
  const api = await playwright.request.newContext({ baseURL: `${url}/api/v1/` });
  await expect(await api.post("auth/login", { data: ADMIN })).toBeOK();
  for (const [key, value] of Object.entries(SETTINGS)) {
    await expect(await api.put(`settings/${key}`, { data: { value } })).toBeOK();
  }
  const { brokers, brokerUsername: username, brokerPassword: password } = readDemo();
  const urls = brokers.map((broker) => broker.url);
  await expect(
    await api.post("clusters", { data: { name: CLUSTER_NAME, urls, username, password } }),
  ).toBeOK();
  await expect(await api.post("users", { data: { ...VIEWER, grants: [{ role: "viewer" }] } })).toBeOK();
  await api.dispose();
});

test.afterAll(() => stopServer?.());

const button = (page: Page, name: string | RegExp): Locator => page.getByRole("button", { name });

test("a paused queue is resumed from its finding", async ({ page, cluster, east }) => {
  const queue = "findings.paused";
  await east.createQueues([queue], 3);
  try {
    await sweep(page, cluster);
    await expect(await page.request.post(`/api/v1${cluster}/queues/pause`, { data: { queue } })).toBeOK();
    await page.goto(`${cluster}/queues/detail?name=${queue}`);
    await expect(queueFindings(page)).toContainText(
      "is paused on east, so it delivers none of its 3 messages",
    );
    await button(page, "Resume queue").click();
    await confirmChange(page, "Resume");
    expect((await east.queue(queue))?.paused).toBe("false");
    await expect(queueFindings(page)).not.toContainText("paused on");
  } finally {
    await east.removeAddress(queue);
  }
});

test("refused producers and the stalled consumer at fault are one incident", async ({
  page,
  cluster,
  demo,
  east,
}) => {
  const queue = "findings.full";
  await east.configure(queue, { maxSizeMessages: 5, addressFullMessagePolicy: "FAIL" });
  await east.createQueues([queue], 5);
  const stomp = connectStomp(demo, await stompEndpoint(page, cluster, demo), "<b>hoarder</b>");
  try {
    stomp.hoard(queue);
    await sweep(page, cluster);
    await page.goto("/");
    await page.getByRole("link", { name: /^Critical Producers to findings.full are refused/ }).click();
    await expect(page.getByRole("figure")).toContainText("<address-full-policy>PAGE");
    await expect(button(page, "Copy")).toBeVisible();
    const part = page.getByRole("list", { name: "Part of the same incident" });
    await part.getByRole("button", { name: /held up on east by the consumer <b>hoarder<\/b>/ }).click();
    await expect(part).toContainText("Last acknowledgement");
    await expectAccessible(page);
    await page.setViewportSize({ width: 375, height: 740 });
    await expectNoOverflow(page);

    await button(page, "Close session").click();
    await confirmChange(page, "Close session");
    await expect.poll(async () => (await east.queue(queue))?.deliveringCount).toBe("0");
    await expect(page.getByText("The finding that was open has ended.")).toBeVisible();
  } finally {
    stomp.disconnect();
    await east.removeAddress(queue);
  }
});

test("a risk is accepted with a reason, and that is withdrawn", async ({ page, cluster }) => {
  const risk = button(page, /With redistribution off/);
  const dialog = page.getByRole("dialog");
  await page.goto(`${cluster}/findings?view=risks`);
  await risk.click();
  const id = new URL(page.url()).searchParams.get("open") ?? "";
  await button(page, "Accept…").click();
  await dialog.getByLabel("Reason").fill("Consumers are <on> every node");
  await button(page, "Preview").click();
  await expect(dialog.getByRole("status")).toContainText("With redistribution off");
  await dialog.getByRole("button", { name: "Accept" }).click();
  await expect(dialog).toBeHidden();
  await expect(risk).toBeHidden();

  await page.goto(`${cluster}/findings?${new URLSearchParams({ open: id })}`);
  await expect(button(page, "Accepted 1")).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByText("Consumers are <on> every node")).toBeVisible();
  await button(page, "Withdraw acceptance").click();
  await dialog.getByRole("button", { name: "Withdraw" }).click();
  await expect(button(page, /^Risks/)).toHaveAttribute("aria-pressed", "true");
  await expect(risk).toBeVisible();
});

test("the ledger marks an estimate, gives the fix, and exports", async ({ page, cluster, east }) => {
  const queue = "findings.lossy";
  await east.configure(queue, { deadLetterAddress: "findings.nowhere" });
  await east.createQueues([queue], 4);
  const entry = page.getByRole("row", { name: /^findings.lossy/ });
  try {
    await east.deadLetter(queue);
    await sweep(page, cluster);
    await page.goto(`${cluster}/findings?view=losses&kind=killed`);
    await expect(entry).toContainText(/Given up on.*east.*estimate ≈ 4$/);
  } finally {
    await east.removeAddress(queue);
  }
  await expect(button(page, /^Lost messages ≈\d/)).toBeVisible();
  await entry.getByRole("button").click();
  await expect(page.getByRole("figure")).toContainText("<dead-letter-address>");
  await expectAccessible(page);
  expect(await exportedLines(page)).toContainEqual(
    expect.stringContaining(`,killed,east,${queue},${queue},4,true,`),
  );
});

test("a viewer is offered no remedy, and what was not checked is said", async ({ page, cluster }) => {
  const stop = await page.request.put("/api/v1/settings/diagnosis.interval-seconds", { data: { value: 0 } });
  await expect(stop).toBeOK();
  await expect(await page.request.post("/api/v1/auth/login", { data: VIEWER })).toBeOK();
  await page.goto(`${cluster}/findings`);
  await button(page, /billing.invoices is paused/).click();
  await expect(page.getByText("Resuming needs queues.manage")).toBeVisible();
  await expect(button(page, /^(Resume|Accept…)/)).toHaveCount(0);
  await expect(page.getByRole("link", { name: /^Add (a )?cluster/ })).toHaveCount(0);
  await expect(page.getByText("Limits, losses and risks are unchecked on east and west")).toBeVisible();
});
