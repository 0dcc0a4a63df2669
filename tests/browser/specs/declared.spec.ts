/** The clusters file is a flag, so these tests have a server of their own. It reads the demo's brokers. */
import { mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, type Page, request } from "@playwright/test";
import { expectAccessible } from "../support/accessibility";
import { readDemo } from "../support/demo";
import { type DnsServer, startDns } from "../support/dns";
import { test as base, gridRows } from "../support/fixtures";
import { expectNoOverflow } from "../support/overflow";
import { ADMIN, freeAddress, serve } from "../support/server";

const SERVICE = "shop-hdls-svc.brokers.svc";
const EDITS = /^(Add broker|Edit|Remove|Preview changes|Confirm)/;

let url: string;
let directory: string;
let dns: DnsServer;
let stopServer: (() => Promise<void>) | undefined;

const test = base.extend({ demo: ({ demo }, use) => use({ ...demo, ...ADMIN, url }) });
test.describe.configure({ mode: "serial" });

const filePath = (): string => join(directory, "clusters.yaml");

function save(text: string): void {
  writeFileSync(`${filePath()}.new`, text);
  renameSync(`${filePath()}.new`, filePath());
}

function declaration(): string {
  const { brokerUsername, brokerPassword } = readDemo();
  return `clusters:
  - name: shop-production
    services: ${SERVICE}/console/jolokia
    username: ${brokerUsername}
    password: ${brokerPassword}
    core: { transport: "off" }
`;
}

async function expectFitForAll(page: Page): Promise<void> {
  await expectAccessible(page);
  await page.setViewportSize({ width: 375, height: 740 });
  await expectNoOverflow(page);
  await page.setViewportSize({ width: 1440, height: 900 });
}

test.beforeAll(async () => {
  [url, dns] = await Promise.all([freeAddress(), startDns()]);
  directory = mkdtempSync(join(tmpdir(), "brokerdeck-declared-"));
  save(declaration());
  stopServer = await serve(url, {}, ["--clusters-file", filePath(), "--dns-server", dns.address]);
  const api = await request.newContext({ baseURL: url });
  await api.post("/api/v1/auth/login", { data: ADMIN });
  await expect.poll(async () => (await api.get("/api/v1/clusters")).text()).toContain("shop-production");
  await api.dispose();
});

test.afterAll(async () => {
  await stopServer?.();
  dns.stop();
  rmSync(directory, { recursive: true });
});

test("a declared cluster waits for its brokers, follows DNS, and cannot be edited", async ({
  page,
  cluster,
  demo,
}) => {
  await page.goto(`${cluster}/queues`);
  await expect(page.getByRole("heading", { name: "No brokers discovered yet" })).toBeVisible();
  await expect(page.getByRole("main")).toContainText(SERVICE);
  await expectFitForAll(page);

  dns.targets = [demo.brokers[0], demo.brokers[2]].map((broker) => ({
    host: `${broker.name}.${SERVICE}.cluster.local`,
    port: Number(new URL(broker.url).port),
  }));
  await expect(gridRows(page).first()).toBeVisible();
  dns.targets.pop();

  await page.getByRole("navigation", { name: "Sections" }).getByRole("link", { name: "Settings" }).click();
  await expect(page.getByRole("region", { name: "Declaration" })).toContainText(filePath());
  await expect(page.getByRole("region", { name: "Brokers" })).toContainText("east");
  await expect(page.getByRole("main").getByRole("textbox")).toHaveCount(0);
  await expect(page.getByRole("button", { name: EDITS })).toHaveCount(0);
  await expectFitForAll(page);
  await expect(page.getByText("no longer listed")).toHaveCount(1);

  await page.getByRole("link", { name: "Topology" }).click();
  await page
    .getByRole("region", { name: "Topology graph" })
    .getByRole("button", { name: /^west/ })
    .press("Enter");
  await expect(page.getByRole("article", { name: "Node west" })).toContainText("stopped listing this broker");
  await expect(page.getByText("is not registered")).toBeVisible();
  await expect(page.getByRole("button", { name: EDITS })).toHaveCount(0);
});

test("a mistake in the file is named by line, while its cluster stays owned", async ({ page, cluster }) => {
  save(`${declaration()}    pasword: oops\n`);
  await expect.poll(async () => (await page.request.get("/api/v1/status")).text()).toContain("line 7");
  await page.goto("/");
  await expect(page.getByText("The clusters file is invalid")).toBeVisible();
  await page.getByRole("link", { name: "Open Status" }).click();
  await expect(page.getByRole("region", { name: "Clusters file" })).toContainText("clusters.yaml, line 7");
  const owners = page.getByRole("table", { name: "Owners and call ceilings" });
  await expect(owners.getByRole("link")).toHaveAttribute("href", `${cluster}/topology`);
  await expect(owners).toContainText(/owned by .*east.*\d of 5/);
  await expect(page.getByRole("row", { name: /--clusters-file/ })).toContainText("Command line");
  await expect(page.getByRole("main")).not.toContainText(ADMIN.password);
  await page.getByLabel("Show defaults").click();
  await expect(page.getByRole("row", { name: /declared.grace-hours/ })).toContainText("168 hours");
  await expect(page).toHaveURL(/defaults=true/);
  await expectFitForAll(page);
});

test("a cluster that leaves the file keeps its history, and can then be removed", async ({
  page,
  cluster,
}) => {
  save("clusters: []\n");
  // A cluster with no owner sends no signal, so an open page would learn of this only at its next poll.
  await expect
    .poll(async () => (await page.request.get("/api/v1/clusters")).text())
    .toContain("no longer declared");
  await page.goto(`${cluster}/settings`);
  await expect(page.getByText(/Its history is kept until \d{4}-/)).toBeVisible();
  await expect(page.getByRole("link", { name: "Removed", exact: true })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Remove shop-production" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await expect(page.getByRole("heading", { name: "Add your first cluster" })).toBeVisible();
  await expect(page.getByText("The clusters file is invalid")).toBeHidden();
});
