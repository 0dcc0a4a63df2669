import { expect, type Page } from "@playwright/test";
import { expectAccessible } from "../support/accessibility";
import { CLUSTER_NAME, test } from "../support/fixtures";
import { expectNoOverflow } from "../support/overflow";

const PASSWORD = "a first password";

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

/** Applies the open change, once the server's account of it has these words. */
async function confirm(page: Page, button: string, account: string): Promise<void> {
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("status")).toContainText(account);
  await dialog.getByRole("button", { name: button, exact: true }).click();
  await expect(dialog).toBeHidden();
}

test("a user is created, given other grants and a password, disabled and deleted", async ({
  page,
  cluster,
  request,
}) => {
  const signIn = (password: string) =>
    request.post("/api/v1/auth/login", { data: { username: "rosa", password } });
  await page.goto("/access");
  await press(page, "New user");
  await page.getByLabel("Username").fill("rosa");
  await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
  await page.getByLabel("Place 1").selectOption(`On ${CLUSTER_NAME}`);
  await press(page, "Add a grant");
  await page.getByLabel("Role 2").selectOption("operator");
  await page.getByLabel("Place 2").selectOption("In another environment…");
  await page.getByLabel("Environment 2").fill("rehearsal");
  await expectAccessible(page);
  await press(page, "Preview");
  await confirm(page, "Create user", "rosa");
  await expect(await signIn(PASSWORD)).toBeOK();
  await expect(await request.get(`/api/v1${cluster}`)).toBeOK();
  await expect(await request.post("/api/v1/tokens", { data: { name: "laptop" } })).toBeOK();

  await page.getByRole("searchbox").fill("ROS");
  const rows = page.getByRole("table", { name: "Users" }).locator("tbody tr");
  await expect(rows).toHaveCount(1);
  await expect(rows).toContainText(`viewer on ${CLUSTER_NAME}`);
  await expect(rows).toContainText("operator in rehearsal");
  await rows.click();

  await press(page, "Edit grants");
  await press(page, "Remove grant 2");
  await page.getByLabel("Place 1").selectOption("In another environment…");
  await page.getByLabel("Environment 1").fill("nowhere");
  await press(page, "Preview");
  await confirm(page, "Save grants", "nowhere");
  expect((await request.get(`/api/v1${cluster}`)).status()).toBe(404);

  await press(page, "Revoke laptop");
  await confirm(page, "Revoke", "laptop");
  await expect(page.getByText("No tokens")).toBeVisible();

  await press(page, "Set password");
  await page.getByLabel("New password").fill("a second password");
  await press(page, "Preview");
  await confirm(page, "Set password", "password");
  await expect(await signIn("a second password")).toBeOK();

  await press(page, "Disable");
  await confirm(page, "Disable", "rosa");
  await expect(page.getByText("Disabled: they cannot sign in")).toBeVisible();
  expect((await request.get("/api/v1/auth/me")).status()).toBe(401);

  await press(page, "Delete rosa");
  await confirm(page, "Delete", "rosa");
  await expect(page.getByText("No user matches")).toBeVisible();
});

test("the last administrator cannot be disabled", async ({ page, cluster: _signedIn, demo }) => {
  await page.goto(`/access?user=${demo.username}`);
  await press(page, "Disable");
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("alert")).toContainText("This would leave no administrator.");
  await expect(dialog.getByRole("button", { name: "Disable" })).toBeDisabled();
});

test("on a phone, a custom role is given to a group, and can go only after it", async ({
  page,
  cluster: _signedIn,
}) => {
  const openTab = (name: string) => page.getByRole("link", { name, exact: true }).click();
  await page.setViewportSize({ width: 375, height: 740 });
  await page.goto("/access");
  await expect(page.getByRole("table", { name: "Users" })).toBeVisible();
  await expectNoOverflow(page);
  await openTab("Roles");
  await press(page, "New role");
  await page.getByLabel("Name", { exact: true }).fill("support");
  await press(page, "Preview");
  await confirm(page, "Create role", "support");
  await press(page, "Edit support");
  await page.getByRole("checkbox", { name: "messages.read" }).check();
  await press(page, "Preview");
  await confirm(page, "Save role", "messages.read");
  const cells = page.getByRole("row", { name: /^messages\.read/ }).getByRole("cell");
  await expect(cells.last()).toHaveAccessibleName("yes");
  await expectAccessible(page);

  await openTab("Groups");
  await press(page, "Add group");
  await page.getByLabel("Group", { exact: true }).fill("helpdesk");
  await page.getByLabel("Role 1").selectOption("support");
  await press(page, "Preview");
  await confirm(page, "Save group", "helpdesk");
  await expect(page.getByText("support everywhere")).toBeVisible();
  await expectNoOverflow(page);

  await openTab("Roles");
  await press(page, "Delete support");
  await expect(page.getByRole("dialog").getByRole("alert")).toBeVisible();
  await press(page, "Cancel");
  await openTab("Groups");
  await press(page, "Remove helpdesk");
  await confirm(page, "Remove", "helpdesk");
  await openTab("Roles");
  await press(page, "Delete support");
  await confirm(page, "Delete", "support");
});

test("a viewer changes their password, and neither access nor settings", async ({ page, demo, request }) => {
  const { username, password } = demo;
  await request.post("/api/v1/auth/login", { data: { username, password } });
  const login = { username: "vera", password: PASSWORD };
  const created = await request.post("/api/v1/users", { data: { ...login, grants: [{ role: "viewer" }] } });
  await page.request.post("/api/v1/auth/login", { data: login });

  await page.goto("/access");
  await expect(page.getByText("You may not manage access")).toBeVisible();
  await page.getByRole("link", { name: "Settings" }).click();
  await expect(page.getByText("Read-only MCP")).toBeVisible();
  await expect(page.getByRole("switch").or(page.getByRole("spinbutton"))).toHaveCount(0);

  await press(page, "Account: vera");
  await page.getByRole("menuitem", { name: "Change password" }).click();
  await expect(page.getByLabel("Current password")).toBeFocused();
  await page.getByLabel("Current password").fill("not the password");
  await page.getByLabel("New password").fill("her own password");
  await page.getByLabel("Repeat it").fill("her own password");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog").getByRole("alert")).toBeVisible();
  await page.getByLabel("Current password").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await press(page, "Done");
  await expect(page.getByRole("button", { name: "Account: vera" })).toBeFocused();
  const data = { ...login, password: "her own password" };
  await expect(await page.request.post("/api/v1/auth/login", { data })).toBeOK();

  const { id } = (await created.json()) as { id: string };
  await expect(await request.delete(`/api/v1/users/${id}`)).toBeOK();
});
