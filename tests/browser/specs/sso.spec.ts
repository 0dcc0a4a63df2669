/** Single sign-on is set by flags, so these tests have a server of their own, with no brokers. */
import { type APIRequestContext, test as base, expect, type Page } from "@playwright/test";
import { expectAccessible } from "../support/accessibility";
import { CLIENT, type IdentityProvider, SCOPES, startProvider } from "../support/provider";
import { ADMIN, freeAddress, serve } from "../support/server";

let url: string;
let provider: IdentityProvider;
let stopServer: (() => Promise<void>) | undefined;

const test = base.extend<{ admin: APIRequestContext }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  baseURL: ({}, use) => use(url),
  async admin({ request }, use) {
    await expect(await request.post("/api/v1/auth/login", { data: ADMIN })).toBeOK();
    await use(request);
  },
});

test.beforeAll(async () => {
  // The provider must know the server's address before the server starts.
  url = await freeAddress();
  provider = await startProvider(`${url}/api/v1/auth/oidc/callback`);
  stopServer = await serve(url, {
    BROKERDECK_PUBLIC_URL: url,
    BROKERDECK_OIDC_ISSUER: provider.issuer,
    BROKERDECK_OIDC_CLIENT_ID: CLIENT.id,
    BROKERDECK_OIDC_CLIENT_SECRET: CLIENT.secret,
    BROKERDECK_OIDC_SCOPES: SCOPES,
    BROKERDECK_OIDC_NAME: "Example ID",
  });
});

test.afterAll(async () => {
  await stopServer?.();
  provider.stop();
});

async function goToProvider(page: Page, from = "/"): Promise<void> {
  await page.context().clearCookies();
  await page.goto(from);
  await page.getByRole("link", { name: "Sign in with Example ID" }).click();
}

async function answerProvider(page: Page, name: string): Promise<void> {
  await page.getByLabel("Who are you?").fill(name);
  await page.getByRole("button", { name: "Continue" }).click();
}

/** Gives the user whom Brokerdeck takes them for. */
async function signInAs(page: Page, name: string, from?: string) {
  await goToProvider(page, from);
  await answerProvider(page, name);
  await expect(page.getByRole("button", { name: /^Account: / })).toBeVisible();
  const reply = await page.request.get("/api/v1/auth/me");
  return (await reply.json()) as { userId: string; username: string; sso: boolean; permissions: string[] };
}

async function expectRefusal(page: Page, words: string): Promise<void> {
  await expect(page.getByRole("alert")).toContainText(words);
  expect((await page.request.get("/api/v1/auth/me")).status()).toBe(401);
}

test("a first sign-in creates a user with no access, and returns to where they were", async ({ page }) => {
  const user = await signInAs(page, "ines", "/settings?from=a+chat");
  expect(user).toMatchObject({ username: "ines", sso: true, permissions: [] });
  await expect(page).toHaveURL("/settings?from=a+chat");
  await expect(page.getByText("No tokens")).toBeVisible();
  await page.getByRole("button", { name: "Account: ines" }).click();
  await expect(page.getByRole("menuitem", { name: "Sign out" })).toBeVisible();
  await expect(page.getByRole("menuitem", { name: "Change password" })).toBeHidden();
});

test("a group's grant applies, until a sign-in after leaving the group", async ({ page, admin }) => {
  const data = { name: "platform", grants: [{ role: "admin" }] };
  await expect(await admin.post("/api/v1/groups", { data })).toBeOK();
  provider.groups.set("noor", ["platform", "choir"]);
  const { userId } = await signInAs(page, "noor", "/access");
  await expect(page.getByRole("row", { name: /noor/ })).toContainText("admin everywhere (from platform)");

  provider.groups.set("noor", ["choir"]);
  await expect(await page.request.get("/api/v1/users")).toBeOK();
  expect(await signInAs(page, "noor", "/access")).toMatchObject({ userId, permissions: [] });
  await expect(page.getByText("You may not manage access")).toBeVisible();
});

test("a person called admin at the provider is not the local admin", async ({ page, admin }) => {
  const user = await signInAs(page, "admin");
  expect(user.username).toBe("admin (2)");
  expect(user.permissions).toEqual([]);
  expect(await (await admin.get("/api/v1/auth/me")).json()).toMatchObject({ username: "admin", sso: false });
});

test("a disabled user is told so", async ({ page, admin }) => {
  const { userId } = await signInAs(page, "piet");
  await expect(await admin.patch(`/api/v1/users/${userId}`, { data: { disabled: true } })).toBeOK();
  await goToProvider(page);
  await answerProvider(page, "piet");
  await expectRefusal(page, "Your account is disabled");
});

test("a cancelled sign-in says so, and the next leaves the message behind", async ({ page }) => {
  await goToProvider(page);
  await page.getByRole("button", { name: "Cancel" }).click();
  await expectRefusal(page, "cancelled or refused");
  await expectAccessible(page);
  await page.getByRole("link", { name: "Sign in with Example ID" }).click();
  await answerProvider(page, "ines");
  await expect(page.getByRole("button", { name: "Account: ines" })).toBeVisible();
  await expect(page).toHaveURL("/");
});

test("a good code that comes back with a wrong state signs nobody in", async ({ page }) => {
  const start = await page.request.get("/api/v1/auth/oidc/start", { maxRedirects: 0 });
  const authorization = new URL(start.headers().location ?? "");
  authorization.searchParams.set("state", "of-another-attempt");
  await page.goto(authorization.href);
  const callback = page.waitForRequest(/oidc\/callback\?.*code=/);
  await answerProvider(page, "ines");
  await callback;
  await expectRefusal(page, "has expired");
});
