/** The queue grid of a large cluster. `make bench` starts the server, and names it in the environment. */
import { expect, type Locator, type Page, type Request, test } from "@playwright/test";
import { type Scroll, scrollGrid } from "./scroll";

const MAX_SCRIPT_BYTES = 300_000;
/** Two frames at 60 Hz. */
const MAX_FRAME_P95_MS = 34;
const LONG_FRAME_MS = 50;
const DEPTH = 20_000;

const FLING: Scroll = { rowsPerSecond: 200, toRow: DEPTH, seconds: 240 };
const SKIM: Scroll = { rowsPerSecond: 30, toRow: 2 * DEPTH, seconds: 20 };
const REST: Scroll = { rowsPerSecond: 0, toRow: 2 * DEPTH, seconds: 20 };

const print = (line: string): boolean => process.stdout.write(`${line}\n`);

function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. Run \`make bench\`.`);
  return value;
}

async function openGrid(page: Page): Promise<Locator> {
  const data = { username: "admin", password: setting("BENCH_PASSWORD") };
  await expect(await page.request.post(`${setting("BENCH_URL")}/api/v1/auth/login`, { data })).toBeOK();
  await page.goto(`/clusters/${setting("BENCH_CLUSTER")}/queues`);
  const grid = page.getByRole("table", { name: "Queues", exact: true });
  await expect(grid.getByRole("link").first()).toBeVisible();
  await expect(page.getByRole("status", { name: "Updates" })).toHaveText("Live");
  return grid;
}

function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? Number.NaN;
}

test("a cold load", async ({ page }) => {
  // Chromium would also take Brotli, and the target is for gzip.
  await page.setExtraHTTPHeaders({ "accept-encoding": "gzip" });
  const scripts: Request[] = [];
  page.on("request", (request) => request.resourceType() === "script" && scripts.push(request));
  await openGrid(page);
  let bytes = 0;
  const encodings = new Set<string>();
  for (const script of scripts) {
    bytes += (await script.sizes()).responseBodySize;
    encodings.add((await (await script.response())?.headerValue("content-encoding")) ?? "none");
  }
  const sent = `${scripts.length} files, encoding: ${[...encodings].join(", ")}`;
  print(`Script transferred: ${(bytes / 1000).toFixed(1)} kB (${sent})`);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(MAX_SCRIPT_BYTES);
});

test("scrolling deep, with live refreshes", async ({ page }) => {
  const grid = await openGrid(page);
  let reads = 0;
  page.on("request", (request) => {
    if (new URL(request.url()).pathname.endsWith("/queues")) reads += 1;
  });

  async function measure(name: string, scroll: Scroll): Promise<number> {
    reads = 0;
    const { frames, starved, row } = await grid.evaluate(scrollGrid, scroll);
    const seconds = frames.reduce((sum, frame) => sum + frame) / 1000;
    const ms = (share: number): string => `${percentile(frames, share).toFixed(1)} ms`;
    const long = frames.filter((frame) => frame > LONG_FRAME_MS + 1).length;
    print(
      `${name}: ${scroll.rowsPerSecond} rows/s for ${seconds.toFixed(0)} s, to row ${row}; ${reads} page reads\n` +
        `  ${frames.length} frames: median ${ms(0.5)}, p95 ${ms(0.95)}, longest ${ms(1)}, ` +
        `${long} over ${LONG_FRAME_MS} ms, ${starved} waiting for rows`,
    );
    expect.soft(percentile(frames, 0.95), `${name}: frame p95`).toBeLessThanOrEqual(MAX_FRAME_P95_MS);
    return row;
  }

  expect.soft(await measure("Flinging", FLING), "the row reached").toBeGreaterThanOrEqual(DEPTH);
  await measure("Skimming", SKIM);
  await measure("At rest", REST);
  expect.soft(reads, "refreshes at rest").toBeGreaterThan(0);

  const devtools = await page.context().newCDPSession(page);
  await devtools.send("HeapProfiler.collectGarbage");
  const { usedSize } = await devtools.send("Runtime.getHeapUsage");
  const rows = await grid.locator("tbody tr").count();
  print(`At the end: ${rows} rows in the DOM, ${(usedSize / 1e6).toFixed(1)} MB of JS heap after collection`);
});
