/** Runs the demo for the whole test run: the real server, PostgreSQL, three brokers and their traffic. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export interface DemoBroker {
  name: string;
  url: string;
  pid: number;
}

export interface Demo {
  url: string;
  username: string;
  password: string;
  brokerUsername: string;
  brokerPassword: string;
  /** A primary, its backup, and a second live node. */
  brokers: [DemoBroker, DemoBroker, DemoBroker];
  deepestQueue: string;
}

/** Long enough for a first run, which downloads the broker. */
const START_TIMEOUT_MS = 300_000;

export function readDemo(): Demo {
  return JSON.parse(readFileSync(process.env.DEMO_READY_FILE ?? "", "utf8")) as Demo;
}

export default async function startDemo(): Promise<() => Promise<void>> {
  const root = resolve(import.meta.dirname, "../../..");
  const program = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug/examples/demo");
  if (!existsSync(program)) throw new Error(`${program} is missing. Run \`make programs\` first.`);

  const scratch = mkdtempSync(join(tmpdir(), "brokerdeck-browser-"));
  const readyFile = join(scratch, "ready.json");
  process.env.DEMO_READY_FILE = readyFile;
  const demo = spawn(program, ["--listen", "127.0.0.1:0", "--no-register", "--ready-file", readyFile], {
    cwd: root,
    stdio: ["ignore", "ignore", "inherit"],
  });
  const exited = once(demo, "exit");

  async function stop(): Promise<void> {
    demo.kill("SIGTERM");
    await exited;
    rmSync(scratch, { recursive: true });
  }

  const deadline = Date.now() + START_TIMEOUT_MS;
  while (!existsSync(readyFile)) {
    if (demo.exitCode !== null || demo.signalCode !== null || Date.now() > deadline) {
      await stop();
      throw new Error("The demo did not start.");
    }
    await sleep(200);
  }
  return stop;
}
