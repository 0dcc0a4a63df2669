import { expect, type Locator, type Page } from "@playwright/test";

export interface Draft {
  body: string | null;
  [field: string]: unknown;
}

export interface Listed extends Draft {
  id: string;
  properties: Record<string, unknown>;
  propertyTypes: Record<string, string>;
}

/** A queue of a test's own on every node, which is filled and read through the API. */
export class OwnQueue {
  private constructor(
    private readonly page: Page,
    private readonly cluster: string,
    readonly name: string,
  ) {}

  static async create(page: Page, cluster: string, name: string, definition = {}): Promise<OwnQueue> {
    await expect(
      await page.request.post(`/api/v1${cluster}/queues`, { data: { name, ...definition } }),
    ).toBeOK();
    return new OwnQueue(page, cluster, name);
  }

  async fill(node: string, messages: Draft[]): Promise<void> {
    const params = { queue: this.name, node };
    const data = messages.map((message) => JSON.stringify(message)).join("\n");
    const headers = { "content-type": "application/x-ndjson" };
    await expect(
      await this.page.request.post(`/api/v1${this.cluster}/messages/import`, { params, data, headers }),
    ).toBeOK();
  }

  async messages(state = "ready"): Promise<Listed[]> {
    const params = { queue: this.name, state, limit: 1000 };
    const response = await this.page.request.get(`/api/v1${this.cluster}/messages`, { params });
    await expect(response).toBeOK();
    return ((await response.json()) as { items: Listed[] }).items;
  }

  async browse(view: Record<string, string> = {}): Promise<void> {
    await this.page.goto(
      `${this.cluster}/queues/detail/messages?${new URLSearchParams({ name: this.name, ...view })}`,
    );
  }

  async delete(): Promise<void> {
    const request = { params: { override: true }, data: { queue: this.name } };
    await expect(await this.page.request.post(`/api/v1${this.cluster}/queues/delete`, request)).toBeOK();
  }
}

export function numbered(count: number, prefix = "order"): Draft[] {
  return Array.from({ length: count }, (_, n) => ({
    body: `${prefix} ${n}`,
    properties: { n },
    durable: false,
  }));
}

export function messageRows(page: Page): Locator {
  return page.getByRole("table", { name: "Messages", exact: true }).locator("tbody tr");
}
