import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

function findChromium(): string {
  const directories = process.env.PATH?.split(delimiter) ?? [];
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    directories.map((directory) => join(directory, name)),
  );
  const found = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!found) throw new Error("No chromium is on PATH. Install it, or set CHROMIUM to the browser's path.");
  return found;
}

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
    launchOptions: { executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] },
  },
});
