import { beforeEach, expect, test } from "vitest";
import { keepFocus } from "./keepFocus";

const byId = (id: string) => document.getElementById(id) as HTMLElement;

/** Focuses an element, changes it, and gives the id of what then has the focus. */
async function focusAfter(id: string, change: (element: HTMLElement) => void): Promise<string | undefined> {
  byId(id).focus();
  change(byId(id));
  await new Promise((resolve) => setTimeout(resolve));
  return document.activeElement?.id;
}

beforeEach(() => {
  document.body.innerHTML = `<main>
    <section id="section"><form><button id="button"></button></form></section>
    <div data-focus-heir="a"><a id="first" href="/"></a><a id="second" href="/"></a></div>
  </main>`;
  return keepFocus();
});

test("the nearest container that is left takes the focus", async () => {
  expect(await focusAfter("button", (button) => button.parentElement?.remove())).toBe("section");
});

test("a container passes the focus to its heir", async () => {
  expect(await focusAfter("first", (link) => link.remove())).toBe("second");
});

test("a control that was disabled for a while gets the focus back", async () => {
  const focused = await focusAfter("button", (button) => {
    button.blur();
    button.toggleAttribute("disabled");
    button.toggleAttribute("disabled");
  });
  expect(focused).toBe("button");
});

test("a focus that the user gave up is left alone", async () => {
  const focused = await focusAfter("button", (button) => {
    button.blur();
    byId("first").remove();
  });
  expect(focused).toBe("");
});
