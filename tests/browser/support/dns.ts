import { createSocket } from "node:dgram";
import { once } from "node:events";

export interface DnsServer {
  address: string;
  /** What every SRV question is answered with. Every host is 127.0.0.1. */
  targets: { host: string; port: number }[];
  stop(): void;
}

const [A, SRV] = [1, 33];
const HEADER_BYTES = 12;

const words = (...values: number[]): Buffer =>
  Buffer.from(values.flatMap((value) => [value >> 8, value & 0xff]));

function encodeName(name: string): Buffer {
  return Buffer.from([...name.split("."), ""].flatMap((label) => [label.length, ...Buffer.from(label)]));
}

function answer(query: Buffer, targets: DnsServer["targets"]): Buffer {
  const nameEnd = query.indexOf(0, HEADER_BYTES) + 1;
  const type = query.readUInt16BE(nameEnd);
  const services = targets.map(({ host, port }) => Buffer.concat([words(0, 0, port), encodeName(host)]));
  const records = { [A]: [Buffer.from([127, 0, 0, 1])], [SRV]: services }[type] ?? [];
  return Buffer.concat([
    words(query.readUInt16BE(0), 0x8580, 1, records.length, 0, 0),
    query.subarray(HEADER_BYTES, nameEnd + 4),
    // Each points back at the question's name, and is not to be cached.
    ...records.flatMap((data) => [words(0xc000 + HEADER_BYTES, type, 1, 0, 0, data.length), data]),
  ]);
}

export async function startDns(): Promise<DnsServer> {
  const socket = createSocket("udp4").bind(0, "127.0.0.1");
  await once(socket, "listening");
  const server: DnsServer = {
    address: `127.0.0.1:${socket.address().port}`,
    targets: [],
    stop: () => socket.close(),
  };
  socket.on("message", (query, { port, address }) =>
    socket.send(answer(query, server.targets), port, address),
  );
  return server;
}
