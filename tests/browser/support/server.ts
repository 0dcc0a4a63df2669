/** A server of a spec's own, for what flags decide and what must not be done to the demo's. */
import { once } from "node:events";
import { chmodSync, mkdtempSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launch } from "./demo";

export const ADMIN = { username: "admin", password: "the local administrator" };

/** A URL on loopback that nothing listens at. */
export async function freeAddress(): Promise<string> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return `http://127.0.0.1:${port}`;
}

/** Starts it with an empty database, and gives the way to stop it. */
export function serve(
  url: string,
  env: Record<string, string> = {},
  flags: string[] = [],
): Promise<() => Promise<void>> {
  const scratch = mkdtempSync(join(tmpdir(), "brokerdeck-server-"));
  // Under root, PostgreSQL runs as another user.
  chmodSync(scratch, 0o711);
  return launch({
    program: "brokerdeck",
    args: ["serve", "--data-dir", join(scratch, "data"), "--listen", new URL(url).host, ...flags],
    env: { BROKERDECK_ADMIN_PASSWORD: ADMIN.password, ...env },
    scratch,
    isReady: async () => (await fetch(`${url}/api/v1/auth/methods`).catch(() => null))?.ok === true,
  });
}
