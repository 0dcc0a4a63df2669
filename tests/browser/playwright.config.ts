import { defineConfig } from "@playwright/test";
import { launchOptions } from "./support/chromium";

export default defineConfig({
  testDir: "specs",
  globalSetup: "./support/demo.ts",
  // All tests share one real cluster: the first registers it, and the last take it apart.
  workers: 1,
  projects: [
    { name: "first run", testMatch: "firstRun.spec.ts" },
    { name: "healthy", testIgnore: ["firstRun.spec.ts", "outage.spec.ts"], dependencies: ["first run"] },
    { name: "outage", testMatch: "outage.spec.ts", dependencies: ["healthy"] },
  ],
  forbidOnly: true,
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
    contextOptions: { reducedMotion: "reduce" },
    launchOptions,
  },
});
