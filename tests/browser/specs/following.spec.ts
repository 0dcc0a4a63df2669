import { expect } from "@playwright/test";
import { expectAccessible } from "../support/accessibility";
import { confirmChange } from "../support/changeDialog";
import { test } from "../support/messageFixtures";
import { expectNoOverflow } from "../support/overflow";

const ROLE = "/api/v1/settings/capture.broker-role";

test.afterEach(async ({ page, cluster }) => {
  for (const kind of ["captures", "expectations"]) {
    const list = `/api/v1${cluster}/${kind}`;
    const { items } = (await (await page.request.get(list)).json()) as { items: { id: string }[] };
    for (const { id } of items) await page.request.delete(`${list}/${id}`);
  }
  await expect(await page.request.put(ROLE, { data: { value: null } })).toBeOK();
});

test("a message is captured, found and resent, and calls are traced", async ({
  page,
  cluster,
  makeQueue,
}) => {
  test.slow();
  const dialog = page.getByRole("dialog");
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const section = (name: string) =>
    page.getByRole("navigation", { name: "Sections" }).getByRole("link", { name }).click();
  const target = await makeQueue("follow.resent");

  await test.step("name the broker role", async () => {
    await page.goto(`${cluster}/captures`);
    await page.getByRole("link", { name: "Open Settings" }).click();
    await expect(page.getByLabel("Role that reads taps")).toBeFocused();
    await page.keyboard.type("amq");
    await expect(page.getByText("Every user of a stock broker has the role amq")).toBeVisible();
    await page.keyboard.press("Enter");
    await button("Apply").click();
    await expect(dialog).toBeHidden();
  });

  // First, so that calls gather while the capture is tried.
  await test.step("expect replies", async () => {
    await page.goto(`${cluster}/tracing?create=true`);
    await dialog.getByLabel("Request address").fill("shipping.quote");
    await dialog.getByLabel("Reply address").fill("shipping.quote-replies");
    await dialog.getByLabel("Deadline").fill("2000");
    await button("Preview").click();
    await button("Create expectation").click();
    await expect(page).toHaveURL(/tracing\/[\w-]+$/);
  });

  await test.step("capture", async () => {
    await section("Captures");
    await button("New capture").click();
    await dialog.getByLabel("Addresses").fill("orders.placed");
    await button("Preview").click();
    await expect(dialog).toContainText("that taps may use here");
    await expectAccessible(page);
    await button("Start capture").click();
    await expect(page.getByRole("table", { name: "Captured messages" })).toBeVisible();
    await page.keyboard.press("j");
    await page.keyboard.press("x");
    await button("Resend").click();
    await dialog.getByLabel("To queue").fill(target.name);
    await button("Preview").click();
    await confirmChange(page, "Resend");
    expect(await target.messages()).toHaveLength(1);
    await button("Stop this capture").click();
    await button("Stop").click();
    await expect(dialog).toBeHidden();
    await page.getByRole("table").getByRole("link").first().click();
    await expect(page.getByRole("region", { name: "Body" })).toBeVisible();
    await expectAccessible(page);
  });

  await test.step("search", async () => {
    const coverage = page.getByRole("region", { name: "Search coverage" });
    await page.getByRole("link", { name: "Where is it now?" }).click();
    await expect(coverage).toContainText("1 hit.");
    await page.getByRole("link", { name: /^Sent to orders\.placed/ }).click();
    await expect(page.getByRole("region", { name: "Body" })).toBeVisible();
    await expectAccessible(page);

    await page.goto(`${cluster}/search?q=no-such-text&source=queues&queues=follow.*`);
    await expect(page.getByRole("heading", { name: "Not found" })).toBeVisible();
    await page.route("**/search/stream?*", () => undefined);
    await button("Find").click();
    await button("Stop").click();
    await expect(page.getByRole("heading", { name: "Not everything was searched" })).toBeVisible();
  });

  await test.step("trace", async () => {
    await section("Tracing");
    await page.getByRole("link", { name: "shipping.quote" }).click();
    await page.getByRole("button", { name: /^Completed [1-9]/ }).click();
    await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
    await page.getByRole("table", { name: "Flows" }).getByRole("link").first().click();
    await expect(page.getByRole("list", { name: "Timeline" })).toContainText(
      "A reply reached shipping.quote-replies",
    );
    await expectAccessible(page);
    await page.setViewportSize({ width: 375, height: 740 });
    await page.reload();
    await expect(page.getByRole("figure", { name: "Latency" })).toBeVisible();
    await expect(page.getByRole("list", { name: "Timeline" })).toBeInViewport();
    // As when a chart arrives late, and the browser does not make up for it.
    await page.getByRole("figure", { name: "Latency" }).evaluate((chart) => {
      for (let at: Element | null = chart; at; at = at.parentElement) {
        if (at instanceof HTMLElement) at.style.overflowAnchor = "none";
      }
      chart.style.height = "1500px";
    });
    await expect(page.getByRole("list", { name: "Timeline" })).toBeInViewport();
    await expectNoOverflow(page);
    await button("Delete this expectation").click();
    await button("Delete").click();
    await expect(page.getByRole("heading", { name: "Nothing is traced" })).toBeVisible();
  });
});
