import { expect, type Locator, type Page } from "@playwright/test";
import { expectAccessible } from "../support/accessibility";
import { confirmChange } from "../support/changeDialog";
import { exportedLines } from "../support/exportedLines";
import { test } from "../support/fixtures";
import { expectNoOverflow } from "../support/overflow";
import { connectStomp } from "../support/stompClient";

const rows = (page: Page): Locator => page.getByRole("table").locator("tbody tr");

/** Merges each change into the node of the same index in the real reply. */
async function rewriteNodes(page: Page, list: string, changes: object[], row: object = {}): Promise<void> {
  await page.route(`**/api/v1/clusters/*/${list}?*`, async (route) => {
    const reply = (await (await route.fetch()).json()) as Record<"nodes" | "items", object[]>;
    const nodes = reply.nodes.map((node, index) => ({ ...node, ...changes[index] }));
    const items = reply.items.map((item) => ({ ...item, ...row }));
    await route.fulfill({ json: { ...reply, nodes, items, complete: false } });
  });
}

test("a client is filtered for, described, and followed to its sessions", async ({ page, cluster, demo }) => {
  await page.goto(`${cluster}/clients`);
  await expect(page.getByRole("region", { name: "Coverage" })).toContainText(
    /east .* epoch \d+ · \d+ of \d+/,
  );
  await expect(rows(page).first()).not.toContainText(/peer|unidentified/);
  await page.getByRole("button", { name: "Show other connections" }).click();
  await expect(rows(page).filter({ hasText: "peer" }).first()).toBeVisible();

  await page.getByRole("button", { name: "Filter" }).click();
  await page.getByRole("textbox", { name: "Queue" }).fill(demo.deepestQueue);
  await page.keyboard.press("Enter");
  await expect(rows(page).filter({ hasNotText: demo.deepestQueue })).toHaveCount(0);
  expect(await exportedLines(page)).toHaveLength(await rows(page).count());

  await page.keyboard.press("j");
  await page.keyboard.press("Enter");
  const client = page.getByRole("article", { name: "Client" });
  await expect(client.getByRole("region", { name: "Subscriptions" })).toContainText(demo.deepestQueue);
  await expect(client.getByRole("link", { name: "Show in flow" })).toHaveAttribute("href", /flow\?client=/);
  await expectAccessible(page);
  await page.setViewportSize({ width: 375, height: 740 });
  await expectNoOverflow(page);
  await page.keyboard.press("Escape");
  await expect(rows(page).first().getByRole("link")).toBeFocused();
  await expectNoOverflow(page);

  await page.keyboard.press("Enter");
  await client.getByRole("link", { name: "Sessions" }).click();
  await expect(page.getByText(/^\d sessions?$/)).toBeVisible();
  await expectNoOverflow(page);
  await page.getByRole("button", { name: "Remove filter: Connection" }).click();
  await expect(page.getByText(/^\d\d+ sessions$/)).toBeVisible();
});

test("a new consumer appears by itself, and its connection is closed", async ({
  page,
  cluster,
  demo,
  east,
}) => {
  const queue = "clients.watched";
  await east.createQueues([queue]);
  const { nodes } = (await (await page.request.get(`/api/v1${cluster}/clients`)).json()) as {
    nodes: { nodeName: string; endpoint: string }[];
  };
  await page.goto(`${cluster}/clients/consumers?queue=${queue}`);
  await expect(page.getByText("No consumer matches")).toBeVisible();

  const endpoint = nodes.find(({ nodeName }) => nodeName === "east")?.endpoint ?? "";
  const stomp = connectStomp(demo, endpoint, "<b>watcher</b>");
  try {
    stomp.subscribe(queue, "region = 'eu'");
    // Sooner than the list's own timer, so only the stream can have brought it.
    await expect(rows(page)).toContainText(["region = 'eu'"], { timeout: 15_000 });
    await rows(page).click();
    await expectAccessible(page);
    await page
      .getByRole("article")
      .getByRole("definition")
      .getByRole("link", { name: /^[\da-f]{8}$/ })
      .click();
    await page
      .getByRole("table", { name: "Connections" })
      .getByRole("link", { name: "<b>watcher</b>" })
      .click();
    await page.getByRole("button", { name: "Close connection" }).click();
    await expect(page.getByRole("dialog")).toContainText(`1 consumer (of ${queue})`);
    await expect(page.getByRole("dialog")).not.toContainText("0 messages");
    await confirmChange(page, "Close connection");
    await expect.poll(stomp.isConnected).toBe(false);
    await expect(page.getByText("No connection matches")).toBeVisible();
  } finally {
    stomp.disconnect();
  }
  await east.destroyQueue(queue);
});

test("a queue leads to its consumers, and a list is sorted by the server", async ({
  page,
  cluster,
  demo,
}) => {
  await page.goto(`${cluster}/queues/detail?name=${demo.deepestQueue}`);
  await page.getByRole("link", { name: "Consumers", exact: true }).click();
  await expect(page.getByRole("list", { name: "Filters" })).toContainText(demo.deepestQueue);
  await expect(rows(page).first()).toContainText(demo.deepestQueue);

  await page.keyboard.press("Control+k");
  await page.getByRole("dialog").getByRole("combobox").fill("producers");
  await page.getByRole("option", { name: /^Producers/ }).click();
  await page.getByRole("button", { name: "Sent" }).click();
  await expect(page.getByRole("columnheader", { name: "Sent" })).toHaveAttribute("aria-sort", "descending");
  await expect(async () => {
    const sent = (await rows(page).locator("td:nth-child(3)").allTextContents()).map((text) =>
      Number(text.replaceAll(",", "")),
    );
    expect(sent).toEqual(sent.toSorted((a, b) => b - a));
  }).toPass();
});

test("capped, failed and turned-off reads say so", async ({ page, cluster }) => {
  const main = page.getByRole("main");
  const fault = { code: "broker-timeout", detail: "It did not answer in time.", advice: "Check its load." };
  await rewriteNodes(page, "consumers", [
    { capped: true, rowsRead: 5000, rowsTotal: 7200 },
    { nodeName: "north", fault },
  ]);
  await page.goto(`${cluster}/clients/consumers`);
  await expect(main).toContainText("5,000 of 7,200");
  await expect(main).toContainText("The consumers of north could not be read");

  await page.route("**/api/v1/clusters/*/sessions?*", (route) => route.fulfill({ status: 424, json: fault }));
  await page.getByRole("link", { name: "Sessions" }).click();
  await expect(page.getByRole("alert")).toContainText(fault.advice);

  await rewriteNodes(page, "clients", [{ nodeName: "north", stale: true, fault }], { stale: true });
  await page.getByRole("navigation", { name: "Client views" }).getByRole("link", { name: "Clients" }).click();
  await expect(main).toContainText("north could not be sampled");
  await expect(rows(page).first()).toContainText("stale");

  await page.route("**/api/v1/clusters/*/clients?*", (route) =>
    route.fulfill({ status: 409, json: { code: "feature-off", detail: "The client API is turned off." } }),
  );
  await page.getByRole("searchbox").fill("a");
  await expect(main).toContainText("Client collection is turned off");
});

test("a client's pod and workload stand in for its address, which stays in its details", async ({
  page,
  cluster,
}) => {
  const workload = { kind: "Deployment", name: "checkout" };
  const pod = {
    namespace: "shop",
    name: "checkout-7d9f8c6b5-x2k4q",
    createdAt: "2026-01-01T00:00:00Z",
    workload,
  };
  await rewriteNodes(page, "connections", [], { pod, clientId: null });
  await page.goto(`${cluster}/clients/connections`);
  await expect(rows(page).first()).toContainText("Deployment checkout");
  await expect(rows(page).first()).not.toContainText("127.0.0.1");
  await rows(page)
    .getByRole("link", { name: `@${pod.name}` })
    .first()
    .click();
  await expect(page.getByRole("article")).toContainText(/shop\/checkout-7d9f8c6b5-x2k4q.*127\.0\.0\.1/);
  await page.unrouteAll({ behavior: "ignoreErrors" });
});
