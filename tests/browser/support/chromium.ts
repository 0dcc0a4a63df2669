import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function findChromium(): string {
  const directories = process.env.PATH?.split(delimiter) ?? [];
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    directories.map((directory) => join(directory, name)),
  );
  const found = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!found) throw new Error("No chromium is on PATH. Install it, or set CHROMIUM to the browser's path.");
  return found;
}

export const launchOptions = { executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] };
