import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export interface Receiver {
  url: string;
  /** What it answers from now on. */
  status: number;
  requests: { url?: string; headers: IncomingHttpHeaders; body: string }[];
  close(): void;
}

/** Stands on loopback for whatever a channel sends to. */
export async function startReceiver(): Promise<Receiver> {
  const server = createServer(async (request, response) => {
    receiver.requests.push({ url: request.url, headers: request.headers, body: await text(request) });
    response.writeHead(receiver.status, { connection: "close" }).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const receiver: Receiver = { url, status: 200, requests: [], close: () => server.close() };
  return receiver;
}
