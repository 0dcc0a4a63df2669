import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { expectAccessible } from "../support/accessibility";
import { chooseFromMenu, confirmChange } from "../support/changeDialog";
import { test } from "../support/messageFixtures";
import { messageRows, numbered } from "../support/messages";

const BIG_NUMBER = "9007199254740993";

async function previewAndConfirm(page: Page, verb: string): Promise<void> {
  await page.getByRole("button", { name: "Preview", exact: true }).click();
  await confirmChange(page, verb);
}

function chooseFile(page: Page, buffer: Buffer): Promise<void> {
  return page.locator("input[type=file]").setInputFiles({ name: "file", mimeType: "text/plain", buffer });
}

test("text with typed properties is sent from the palette, and a file as bytes", async ({
  page,
  makeQueue,
}) => {
  const queue = await makeQueue("send.new");
  await queue.browse();
  await expect(page.getByText("No message is ready")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("option", { name: /Send a message/ }).click();
  const dialog = page.getByRole("dialog", { name: "Send a message" });
  await dialog.getByRole("textbox", { name: "Body" }).fill("hello");
  await dialog.getByRole("button", { name: "Add a property" }).click();
  await page.keyboard.type("big");
  await dialog.getByLabel("Type of property 1").selectOption("int");
  await dialog.getByLabel("Value of property 1").fill(BIG_NUMBER);
  await dialog.getByText("Delivery").click();
  await dialog.getByLabel("Priority").fill("7");
  await dialog.getByLabel("Node").selectOption("west");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Preview" }).click();
  await expect(dialog.getByRole("alert")).toContainText("is not an int");
  await dialog.getByRole("button", { name: "Back" }).click();
  await dialog.getByLabel("Type of property 1").selectOption("long");
  await previewAndConfirm(page, "Send");
  await expect(messageRows(page)).toHaveText([/hello.*west/]);

  const bytes = randomBytes(2048);
  await page.getByRole("button", { name: "Send" }).click();
  await dialog.getByRole("button", { name: "Bytes" }).click();
  await chooseFile(page, bytes);
  await expect(dialog).toContainText("2.0 KiB");
  await previewAndConfirm(page, "Send");
  expect(await queue.messages()).toMatchObject([
    { body: "hello", priority: 7, properties: { big: BIG_NUMBER }, propertyTypes: { big: "long" } },
    { type: "bytes", body: bytes.toString("base64") },
  ]);
});

test("a resend is a new message, whose unedited body keeps every byte", async ({ page, makeQueue }) => {
  const queue = await makeQueue("send.again");
  const body = "\ufeffone\r\ntwo\nthree\r";
  await queue.fill("east", [{ body, properties: { tries: 1 }, propertyTypes: { tries: "short" } }]);
  await queue.browse();
  await messageRows(page).click();
  await page.getByRole("button", { name: "Edit and resend" }).click();
  await expect(page.getByRole("dialog")).toContainText("This sends a new message");
  await page.getByLabel("Value of property 1").fill("2");
  await previewAndConfirm(page, "Send");
  expect(await queue.messages()).toMatchObject([
    { body, properties: { tries: 1 } },
    { body, properties: { tries: 2 }, propertyTypes: { tries: "short" } },
  ]);
});

test("an export is imported again from UTF-16, and a bad line is named", async ({ page, makeQueue }) => {
  const [source, copy] = [await makeQueue("export.from"), await makeQueue("import.to")];
  await source.fill("east", [
    { body: "注文", properties: { big: BIG_NUMBER }, propertyTypes: { big: "long" } },
    ...numbered(2),
  ]);
  await source.browse();
  const download = page.waitForEvent("download");
  await chooseFromMenu(page, "Bulk", "Export all");
  const exported = await readFile(await (await download).path(), "utf8");
  await expect(page.getByRole("dialog")).toContainText("Exported 3 messages");

  await copy.browse();
  await chooseFromMenu(page, "Bulk", "Import a file");
  await chooseFile(page, Buffer.from(`${exported}{"bdoy": "x"}\n`));
  await page.getByRole("button", { name: "Preview" }).click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("Line 4");
  await page.getByRole("button", { name: "Back" }).click();
  await chooseFile(page, Buffer.from(`\ufeff${exported.replaceAll("\n", "\r\n")}`, "utf16le"));
  await expectAccessible(page);
  await previewAndConfirm(page, "Import");
  expect(await copy.messages()).toMatchObject([{ body: "注文", properties: { big: BIG_NUMBER } }, {}, {}]);
});

test("an export that is cut off saves nothing", async ({ page, makeQueue }) => {
  const queue = await makeQueue("export.cut");
  await queue.fill("east", numbered(3));
  await page.route(/messages\/export/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ body: (await response.text()).slice(0, -20) });
  });
  const downloads: unknown[] = [];
  page.on("download", (download) => downloads.push(download));
  await queue.browse();
  await chooseFromMenu(page, "Bulk", "Export all");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("cut off");
  await expect(page.getByRole("dialog")).toContainText("Nothing was saved");
  expect(downloads).toEqual([]);
});
