import { defineConfig } from "@playwright/test";
import { launchOptions } from "../support/chromium";

export default defineConfig({
  testMatch: "*.bench.ts",
  outputDir: "../test-results/bench",
  workers: 1,
  reporter: "list",
  timeout: 400_000,
  expect: { timeout: 30_000 },
  use: { baseURL: process.env.BENCH_URL, viewport: { width: 1440, height: 900 }, launchOptions },
});
