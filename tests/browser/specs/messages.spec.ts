import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import { expectAccessible } from "../support/accessibility";
import { test } from "../support/messageFixtures";
import { messageRows, numbered } from "../support/messages";

const BIG_NUMBER = "9007199254740993";

const viewer = (page: Page) => page.getByRole("article", { name: "Message" });

async function downloaded(page: Page): Promise<Buffer> {
  const download = page.waitForEvent("download");
  await viewer(page).getByRole("button", { name: "Download" }).click();
  return readFile(await (await download).path());
}

test("messages are listed across nodes, paged, filtered, and read only on request", async ({
  page,
  makeQueue,
}) => {
  const queue = await makeQueue('browse/"注文"&<b>x</b>');
  await queue.fill("east", numbered(130));
  await queue.fill("west", [...numbered(2, "western"), { body: "later", deliverAt: "2099-01-01T00:00:00Z" }]);
  await page.clock.install();
  await queue.browse();
  await expect(page.getByRole("group", { name: "State" }).getByRole("button")).toHaveText([
    "132 ready",
    "0 in flight",
    "1 scheduled",
  ]);
  await expect(page.getByText(/2 of 2 nodes answered .*, over Core/)).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("j");
  await page.keyboard.press("End");
  await expect(page.getByText("132 listed")).toBeVisible();
  expect(await messageRows(page).count()).toBeLessThan(60);

  const selector = page.getByRole("textbox", { name: "Selector" });
  await selector.fill("n = = 1");
  await selector.press("Enter");
  await expect(selector).toHaveAttribute("aria-invalid", "true");
  await selector.fill("n = 1");
  await selector.press("Enter");
  await expect(messageRows(page)).toHaveText([/order 1.*east/, /western 1.*west/]);
  await page.getByRole("combobox", { name: "Node" }).selectOption("west");
  await page.reload();
  await expect(messageRows(page)).toHaveText([/western 1/]);

  await queue.fill("west", numbered(2, "newer"));
  const polled = page.waitForResponse("**/api/v1/clusters");
  await page.clock.fastForward(20_000);
  await polled;
  await expect(messageRows(page)).toHaveCount(1);
  await page.getByRole("button", { name: "Refresh" }).click();
  await expect(messageRows(page)).toHaveCount(2);

  await page.getByRole("button", { name: "1 scheduled" }).click();
  await messageRows(page).filter({ hasText: "No properties" }).click();
  await expect(viewer(page)).toContainText("no body while a message is scheduled");
});

test("messages in flight name the consumer that holds them", async ({ page, cluster, demo }) => {
  await page.goto(`${cluster}/queues/detail?name=${demo.deepestQueue}`);
  await page.getByRole("link", { name: "Messages", exact: true }).click();
  await page.getByRole("button", { name: /in flight/ }).click();
  await expect(page.getByRole("table", { name: "Consumers that hold messages" })).toContainText("127.0.0.1");
  await expect(messageRows(page).first()).toBeVisible();
  await expect(page.getByRole("checkbox")).toHaveCount(0);
  await expectAccessible(page);
});

test("the viewer shows long numbers exactly, markup as text, and gzip inflated", async ({
  page,
  makeQueue,
}) => {
  const queue = await makeQueue("viewer.formats");
  const gzip = gzipSync("<order><id>7</id></order>");
  await queue.fill("east", [
    {
      body: `{"id":${BIG_NUMBER},"note":"<img src=x>"}`,
      properties: { big: BIG_NUMBER },
      propertyTypes: { big: "long" },
    },
    { body: gzip.toString("base64"), bodyEncoding: "base64" },
    { type: "map", body: `{"total":{"type":"long","value":"${BIG_NUMBER}"}}` },
    { type: "object", body: "rO0ABXA=", bodyEncoding: "base64" },
  ]);
  await queue.browse();
  await expect(messageRows(page)).toHaveCount(4);
  await page.keyboard.press("j");
  await page.keyboard.press("Enter");
  const body = viewer(page).locator("pre");
  await expect(body).toHaveText(`{\n  "id": ${BIG_NUMBER},\n  "note": "<img src=x>"\n}`);
  await expect(viewer(page).getByRole("row", { name: `big ${BIG_NUMBER} long` })).toBeVisible();
  await expectAccessible(page);

  const next = page.getByRole("button", { name: "Next message" });
  await next.click();
  await page.reload();
  await expect(body).toHaveText("<order>\n  <id>7</id>\n</order>");
  expect((await downloaded(page)).equals(gzip)).toBe(true);
  await next.click();
  await expect(viewer(page).getByRole("row", { name: `total ${BIG_NUMBER} long` })).toBeVisible();
  await next.click();
  await expect(body).toContainText("ac ed 00 05 70");

  await page.setViewportSize({ width: 375, height: 740 });
  await expect(page.getByRole("button", { name: "Delete" })).toBeInViewport({ ratio: 1 });
  await page.keyboard.press("Escape");
  await expect(page.getByRole("link", { name: "Java object" })).toBeFocused();
});

test("a 5 MB body is shown in parts and downloads unchanged, and a gzip bomb is cut", async ({
  page,
  makeQueue,
}) => {
  const queue = await makeQueue("viewer.large");
  const large = JSON.stringify(Array.from({ length: 170_000 }, (_, line) => ({ line, text: "注文" })));
  const bomb = gzipSync(Buffer.alloc(40 * 1024 * 1024, "a"));
  await queue.fill("east", [{ body: large }, { body: bomb.toString("base64"), bodyEncoding: "base64" }]);
  await queue.browse();
  await messageRows(page).first().click();
  await viewer(page)
    .getByRole("button", { name: /^Part \d+$/ })
    .last()
    .click();
  await expect(viewer(page).locator("pre")).toContainText('"line": 169999');
  expect((await downloaded(page)).equals(Buffer.from(large))).toBe(true);

  await messageRows(page).last().click();
  await expect(viewer(page)).toContainText("Only the first 16.0 MiB are inflated");
});

test("a Jolokia preview is explained, labelled as cut, and cannot be resent", async ({
  page,
  cluster,
  makeQueue,
}) => {
  const queue = await makeQueue("viewer.preview");
  await queue.fill("east", [{ body: "x".repeat(1000) }]);
  const setTransport = async (transport: string) =>
    expect(await page.request.patch(`/api/v1${cluster}`, { data: { core: { transport } } })).toBeOK();
  await setTransport("off");
  try {
    await expect.poll(async () => (await queue.messages())[0]?.channel).toBe("jolokia");
    await queue.browse();
    await page.getByText("Make the previews longer").click();
    await expect(page.getByText("management-message-attribute-size-limit")).toBeVisible();
    await messageRows(page).first().click();
    await expect(viewer(page)).toContainText("This body is cut");
    await expect(page.getByRole("button", { name: "Edit and resend" })).toBeDisabled();
    await expect(page.getByRole("button", { name: "Download" })).toBeDisabled();
  } finally {
    await setTransport("auto");
    await expect.poll(async () => (await queue.messages())[0]?.channel).toBe("core");
  }
});
