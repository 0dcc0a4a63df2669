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

const ROOT = resolve(import.meta.dirname, "../../..");

interface Launch {
  /** Under the directory of debug builds. */
  program: string;
  args: string[];
  env?: Record<string, string>;
  /** Removed when the program has stopped. */
  scratch: string;
  isReady(): boolean | Promise<boolean>;
}

/** Runs a built program until it is ready, and gives the way to stop it. */
export async function launch({ program, args, env, scratch, isReady }: Launch): Promise<() => Promise<void>> {
  const path = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug", program);
  if (!existsSync(path)) throw new Error(`${path} is missing. Run \`make programs\` first.`);
  const child = spawn(path, args, {
    cwd: ROOT,
    env: { ...process.env, ...env },
    stdio: ["ignore", "ignore", "inherit"],
  });
  const exited = once(child, "exit");

  async function stop(): Promise<void> {
    child.kill("SIGTERM");
    await exited;
    rmSync(scratch, { recursive: true });
  }

  const deadline = Date.now() + START_TIMEOUT_MS;
  while (!(await isReady())) {
    if (child.exitCode !== null || child.signalCode !== null || Date.now() > deadline) {
      await stop();
      throw new Error(`${program} did not start.`);
    }
    await sleep(200);
  }
  return stop;
}

export default function startDemo(): Promise<() => Promise<void>> {
  const scratch = mkdtempSync(join(tmpdir(), "brokerdeck-browser-"));
  const readyFile = join(scratch, "ready.json");
  process.env.DEMO_READY_FILE = readyFile;
  return launch({
    program: "examples/demo",
    args: ["--listen", "127.0.0.1:0", "--no-register", "--ready-file", readyFile],
    scratch,
    isReady: () => existsSync(readyFile),
  });
}
