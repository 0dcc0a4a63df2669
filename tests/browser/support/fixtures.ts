import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { Broker } from "./broker";
import { type Demo, readDemo } from "./demo";

export const CLUSTER_NAME = "shop-production";

interface Fixtures {
  demo: Demo;
  /** The two live nodes. */
  east: Broker;
  west: Broker;
  /** Signs the page in, and gives the path of the registered cluster. */
  cluster: string;
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  demo: ({}, use) => use(readDemo()),
  baseURL: ({ demo }, use) => use(demo.url),
  east: ({ demo }, use) => use(new Broker(demo, demo.brokers[0])),
  west: ({ demo }, use) => use(new Broker(demo, demo.brokers[2])),

  async cluster({ page, demo: { username, password } }, use) {
    await expect(await page.request.post("/api/v1/auth/login", { data: { username, password } })).toBeOK();
    const { items } = (await (await page.request.get("/api/v1/clusters")).json()) as {
      items: { id: string; name: string }[];
    };
    await use(`/clusters/${items.find(({ name }) => name === CLUSTER_NAME)?.id}`);
  },

  /** Fails any test during which the page throws, logs an error, breaks the CSP or calls another host. */
  async page({ page, demo }, use) {
    const complaints: string[] = [];
    page.on("pageerror", (error) => complaints.push(String(error)));
    page.on("console", (message) => {
      // The browser itself logs every refused API call, and tests provoke some.
      const isApiRefusal =
        message.text().startsWith("Failed to load") && message.location().url.includes("/api/v1/");
      if (["error", "warning"].includes(message.type()) && !isApiRefusal) complaints.push(message.text());
    });
    page.on("request", (request) => {
      if (new URL(request.url()).origin !== new URL(demo.url).origin)
        complaints.push(`Called ${request.url()}`);
    });
    await use(page);
    expect(complaints).toEqual([]);
  },
});

export function gridRows(page: Page): Locator {
  return page.getByRole("table", { name: "Queues", exact: true }).locator("tbody tr");
}

export function queueRow(page: Page, name: string): Locator {
  return gridRows(page).filter({ has: page.getByRole("link", { name, exact: true }) });
}

export function queueFindings(page: Page): Locator {
  return page.getByRole("region", { name: "Findings" });
}

/** Has the server read every queue now, instead of at its next tick. */
export async function sweep(page: Page, cluster: string): Promise<void> {
  await expect(await page.request.post(`/api/v1${cluster}/queues/refresh`, { data: {} })).toBeOK();
}
