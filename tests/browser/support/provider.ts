/** A real OpenID provider on loopback, whose people sign in by name alone. */
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export const CLIENT = { id: "brokerdeck", secret: "a secret of the browser tests" };
export const SCOPES = "openid profile groups";

export interface IdentityProvider {
  issuer: string;
  /** By username. Read at each sign-in. */
  groups: Map<string, string[]>;
  stop(): void;
}

const LOGIN_PAGE = `<!doctype html><title>Example ID</title><form method="post">
  <label>Who are you? <input name="name"></label>
  <button>Continue</button> <button name="cancel">Cancel</button>
</form>`;

export async function startProvider(redirectUri: string): Promise<IdentityProvider> {
  // Not at the top: Playwright loads every spec to list its tests, and this is slow to load.
  const { Provider } = await import("oidc-provider");
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  // To a browser this is another site than 127.0.0.1, so cookies are held to their SameSite rules.
  const issuer = `http://localhost:${(server.address() as AddressInfo).port}`;
  const groups = new Map<string, string[]>();
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });

  const provider = new Provider(issuer, {
    clients: [{ client_id: CLIENT.id, client_secret: CLIENT.secret, redirect_uris: [redirectUri] }],
    pkce: { required: () => true },
    claims: { openid: ["sub"], profile: ["preferred_username"], groups: ["groups"] },
    jwks: { keys: [privateKey.export({ format: "jwk" })] },
    cookies: { keys: [CLIENT.secret] },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    // Its own pages load a font from another host.
    features: { devInteractions: { enabled: false } },
    renderError(context, { error, error_description }) {
      context.type = "text";
      context.body = `${error}: ${error_description}`;
    },
    findAccount: (_, name) => ({
      accountId: name,
      claims: () => ({ sub: name, preferred_username: name, groups: groups.get(name) ?? [] }),
    }),
  });

  async function interact(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.method === "GET") return void response.setHeader("content-type", "text/html").end(LOGIN_PAGE);
    const form = new URLSearchParams(await text(request));
    if (form.has("cancel"))
      return provider.interactionFinished(request, response, { error: "access_denied" });
    const accountId = form.get("name") ?? "";
    const grant = new provider.Grant({ accountId, clientId: CLIENT.id });
    grant.addOIDCScope(SCOPES);
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  }

  const protocol = provider.callback();
  server.on("request", (request, response) =>
    (request.url?.startsWith("/interaction/") ? interact : protocol)(request, response),
  );
  return { issuer, groups, stop: () => server.close().closeAllConnections() };
}
