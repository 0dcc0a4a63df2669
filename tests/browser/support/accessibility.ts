import { expect, type Page } from "@playwright/test";
import axe from "axe-core";

declare global {
  interface Window {
    axe?: typeof axe;
  }
}

/** Runs the axe rules that colours affect in dark, and then every rule in light. */
export async function expectAccessible(page: Page): Promise<void> {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  const passes: ["light" | "dark", axe.RunOptions][] = [
    ["dark", { runOnly: ["color-contrast", "link-in-text-block"] }],
    ["light", {}],
  ];
  for (const [colorScheme, options] of passes) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveAttribute("data-mantine-color-scheme", colorScheme);
    const violations = await page.evaluate(async (chosen) => {
      // Colours that are still fading in would be measured half way.
      const fades = document.getAnimations().filter((animation) => animation instanceof CSSTransition);
      for (const fade of fades) fade.finish();
      const results = await window.axe?.run({ ...chosen, resultTypes: ["violations"], preload: false });
      return results?.violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html.slice(0, 200)} ${node.failureSummary}`),
      );
    }, options);
    expect(violations, `axe in ${colorScheme} at ${page.url()}`).toEqual([]);
  }
}
