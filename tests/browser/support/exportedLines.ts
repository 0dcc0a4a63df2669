import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";

/** Exports what the screen lists, and gives the lines after the header. */
export async function exportedLines(page: Page): Promise<string[]> {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: /^Export/ }).click();
  const text = await readFile(await (await download).path(), "utf8");
  await page.getByRole("button", { name: "Done" }).click();
  return text.split("\r\n").slice(1);
}
