import { randomUUID } from "node:crypto";
import { type APIRequestContext, expect, type Locator, type Page } from "@playwright/test";
import { expectAccessible } from "../support/accessibility";
import { chooseFromMenu } from "../support/changeDialog";
import { test as base, CLUSTER_NAME } from "../support/fixtures";
import { expectNoOverflow } from "../support/overflow";

interface Grant {
  role: string;
  environment?: string;
}

interface Fixtures {
  /** The administrator's own session, while the page is someone else's. */
  admin: APIRequestContext;
  /** Signs the page in as a new user, and gives what changes that user. */
  become(grants: Grant[]): Promise<(patch: { grants?: Grant[]; disabled?: boolean }) => Promise<void>>;
}

const test = base.extend<Fixtures>({
  async admin({ request, demo: { username, password } }, use) {
    await expect(await request.post("/api/v1/auth/login", { data: { username, password } })).toBeOK();
    await use(request);
  },

  async become({ page, admin }, use) {
    const users: string[] = [];
    await use(async (grants) => {
      const login = { username: `guest-${randomUUID().slice(0, 8)}`, password: randomUUID() };
      const created = await admin.post("/api/v1/users", { data: { ...login, grants } });
      await expect(created).toBeOK();
      const user = `/api/v1/users/${((await created.json()) as { id: string }).id}`;
      users.push(user);
      await expect(await page.request.post("/api/v1/auth/login", { data: login })).toBeOK();
      return async (data) => expect(await admin.patch(user, { data })).toBeOK();
    });
    for (const user of users) await expect(await admin.delete(user)).toBeOK();
  },
});

/** Well under the console's own refresh, so that only the stream can explain it. */
const AT_ONCE = { timeout: 5000 };

const changes = (page: Page): Locator =>
  page.getByRole("button", {
    name: /^(New|Manage|Send|Bulk|Retry|Replay|Restore|Delete|Remove|Edit|Add|Review)\b/,
  });

const heading = (page: Page, name: string): Locator => page.getByRole("heading", { name, exact: true });

test("a viewer sees no destructive control and no message body", async ({ page, cluster, demo, become }) => {
  await become([{ role: "viewer" }]);
  const messageReads: string[] = [];
  page.on("request", (request) => {
    if (request.url().includes(`/api/v1${cluster}/messages`)) messageReads.push(request.url());
  });

  await page.goto(`${cluster}/queues?create=true`);
  await page.getByRole("link", { name: demo.deepestQueue, exact: true }).waitFor();
  await expect(changes(page)).toHaveCount(0);
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(page.getByRole("link", { name: /^(Audit|Access|Add cluster)$/ })).toHaveCount(0);

  await page.getByRole("link", { name: demo.deepestQueue, exact: true }).click();
  await page.getByRole("link", { name: "Messages", exact: true }).click();
  await expect(page.getByRole("main")).toContainText("needs the permission messages.read");
  await expect(changes(page)).toHaveCount(0);
  await expectAccessible(page);

  await page.keyboard.press("ControlOrMeta+k");
  await expect(page.getByRole("option", { name: /^Refresh all queues/ })).toBeVisible();
  await expect(page.getByRole("option", { name: /^(New|Purge|Delete|Send|Add|Audit|Access)/ })).toHaveCount(
    0,
  );
  await page.keyboard.press("Escape");

  const sections = page.getByRole("navigation", { name: "Sections" });
  for (const [section, loaded] of [
    ["Dead letters", page.getByRole("link", { name: /^Browse/ }).first()],
    ["Trash", page.getByText(/The trash is empty|still on their brokers/)],
    ["Addresses", page.getByRole("table")],
    ["Settings", page.getByText("needs the permission clusters.manage")],
  ] as const) {
    await sections.getByRole("link", { name: section }).click();
    await expect(page).toHaveTitle(new RegExp(`^${section}`));
    await expect(loaded).toBeVisible();
    await expect(changes(page)).toHaveCount(0);
  }
  expect(messageReads).toEqual([]);

  await page.getByRole("link", { name: /^Alerts/ }).click();
  await expect(page.getByRole("main")).toContainText("Ask an administrator for a channel.");
  for (const [section, permission] of [
    ["Rules", "alerts.manage"],
    ["Silences", "alerts.manage"],
    ["Channels", "settings.manage"],
  ]) {
    await sections.getByRole("link", { name: section }).click();
    await expect(page).toHaveTitle(new RegExp(`^${section}`));
    await expect(page.getByRole("main")).toContainText(`the permission ${permission}`);
    await expect(changes(page)).toHaveCount(0);
  }
});

test("an operator's purge dialog names the environment", async ({ page, cluster, demo, admin, become }) => {
  const { environment } = (await (await admin.get(`/api/v1${cluster}`)).json()) as { environment?: string };
  try {
    await page.goto(`${cluster}/settings`);
    await page.getByLabel("Environment").fill("prod-eu");
    await page.getByRole("button", { name: "Preview changes" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Save", exact: true }).click();
    await expect(page.getByRole("navigation", { name: "Main" })).toContainText("prod-eu");

    await become([{ role: "operator", environment: "prod-eu" }]);
    await page.goto(`${cluster}/queues/detail?name=${demo.deepestQueue}`);
    await chooseFromMenu(page, "Manage queue", "Purge messages");
    await page.getByRole("button", { name: "Preview" }).click();
    await expect(page.getByLabel(`Type ${demo.deepestQueue} to confirm`)).toBeVisible();
    await expect(page.getByRole("dialog").getByRole("note")).toHaveText(`${CLUSTER_NAME} prod-eu`);
    await expectAccessible(page);
    await page.setViewportSize({ width: 375, height: 500 });
    await page.getByRole("dialog").getByRole("button", { name: "Back" }).scrollIntoViewIfNeeded();
    await expect(page.getByRole("dialog").getByText("prod-eu", { exact: true })).toBeInViewport();
    await expectNoOverflow(page);
  } finally {
    await expect(
      await admin.patch(`/api/v1${cluster}`, { data: { environment: environment ?? "" } }),
    ).toBeOK();
  }
});

test("a revocation empties an open page without a reload", async ({ page, cluster, demo, become }) => {
  const change = await become([{ role: "operator" }]);
  const messages = page.getByRole("table", { name: "Messages", exact: true });
  const updates = page.getByRole("status", { name: "Updates" });
  await page.goto(`${cluster}/queues/detail/messages?name=${demo.deepestQueue}`);
  await expect(messages).toBeVisible();
  await expect(updates).toHaveText("Live");

  await change({ grants: [{ role: "viewer" }] });
  await expect(page.getByRole("main")).toContainText("needs the permission messages.read", AT_ONCE);
  await expect(messages).toBeHidden();

  await change({ grants: [] });
  await expect(heading(page, "There is no such cluster")).toBeVisible(AT_ONCE);
  await expect(page.getByText(CLUSTER_NAME)).toHaveCount(0);
  await page.getByRole("link", { name: "Go to the overview" }).click();
  await expect(page.getByRole("main")).toContainText("Ask an administrator to give you a role");
  await expect(updates).toBeHidden();

  await change({ grants: [{ role: "viewer" }] });
  await expect(page.getByRole("table", { name: "Clusters" })).toContainText(CLUSTER_NAME);
  await expect(updates).toHaveText("Live");

  await change({ disabled: true });
  await expect(page.getByLabel("Password", { exact: true })).toBeVisible(AT_ONCE);
});
