// Finds a dead-letter backlog with the official MCP client, and replays it, knowing only how its queue's name starts.
// Arguments: that prefix, a token, and the URLs of API nodes, which take its requests in turn.
import assert from "node:assert/strict";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

const [prefix, token, ...nodes] = process.argv.slice(2);
const served = nodes.map(() => 0);
let turn = 0;

function balanced(_url, request) {
  const node = turn++ % nodes.length;
  served[node]++;
  return fetch(`${nodes[node]}/mcp`, request);
}

const client = new Client({ name: "replay", version: "1" });
const requestInit = { headers: { Authorization: `Bearer ${token}` } };
await client.connect(
  new StreamableHTTPClientTransport(new URL(`${nodes[0]}/mcp`), { requestInit, fetch: balanced }),
);

async function call(name, input) {
  const result = await client.callTool({ name, arguments: input });
  assert.ok(!result.isError, JSON.stringify(result));
  return result.structuredContent;
}

const { tools } = await client.listTools();
assert.ok(tools.find(({ name }) => name === "message_action").annotations.destructiveHint);
assert.equal((await client.listPrompts()).prompts.length, 4);
assert.match(
  (await client.readResource({ uri: "brokerdeck://permissions" })).contents[0].text,
  /messages\.change/,
);

const cluster = (await call("overview", {})).items[0].name;
const { items } = await call("list_resources", { cluster, kind: "dead_letters", limit: 100 });
const { name: queue, groups } = items.find(({ name }) => name.startsWith(prefix));

const replayed = [];
for (const { filter } of groups) {
  const [first] = (await call("browse", { cluster, queue, filter, limit: 1 })).items;
  const retry = { cluster, action: "retry", queue, filter };
  const preview = await call("message_action", retry);
  const report = await call("message_action", { ...retry, dryRun: false, confirm: queue });
  assert.deepEqual([preview.dryRun, report.outcome], [true, "succeeded"]);
  replayed.push({
    origin: first.origin.queue,
    previewed: preview.affectedCount,
    retried: report.affectedCount,
  });
}
process.stdout.write(JSON.stringify({ server: client.getServerVersion().name, replayed, served }));
await client.close();
