import { expect, type Page } from "@playwright/test";

/** Only the coverage line and the tabs are meant to scroll sideways on a phone. */
function overflowingSideways(): string[] {
  return [...document.querySelectorAll("main, main *:not([aria-label=Coverage], [aria-label=Sections])")]
    .filter((element) => ["auto", "clip"].includes(getComputedStyle(element).overflowX))
    .filter((element) => !element.matches("input") && element.scrollWidth > element.clientWidth)
    .map((element) => element.outerHTML.slice(0, 200));
}

export async function expectNoOverflow(page: Page): Promise<void> {
  await expect.poll(() => page.evaluate(overflowingSideways), page.url()).toEqual([]);
}
