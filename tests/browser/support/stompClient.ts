import { connect } from "node:net";
import type { Page } from "@playwright/test";
import type { Demo } from "./demo";

export interface StompClient {
  subscribe(queue: string, selector: string): void;
  /** Takes messages, and acknowledges none. */
  hoard(queue: string): void;
  isConnected(): boolean;
  disconnect(): void;
}

/** Where the demo's first broker takes clients. */
export async function stompEndpoint(page: Page, cluster: string, demo: Demo): Promise<string> {
  const { brokers } = (await (await page.request.get(`/api/v1${cluster}`)).json()) as {
    brokers: { url: string; coreStatus?: { address: string } }[];
  };
  return brokers.find((broker) => broker.url === demo.brokers[0].url)?.coreStatus?.address ?? "";
}

/** A client of one of the demo's brokers that, unlike the demo's own, may be closed and stays so. */
export function connectStomp(demo: Demo, endpoint: string, clientId: string): StompClient {
  const { hostname, port } = new URL(`tcp://${endpoint}`);
  const socket = connect(Number(port), hostname).resume();
  // Being cut off is what it is for.
  socket.on("error", () => socket.destroy());

  function send(command: string, headers: Record<string, string>): void {
    const lines = Object.entries(headers).map(([name, value]) => `${name}:${value}\n`);
    socket.write(`${command}\n${lines.join("")}\n\0`);
  }

  send("CONNECT", {
    "accept-version": "1.2",
    host: hostname,
    login: demo.brokerUsername,
    passcode: demo.brokerPassword,
    "client-id": clientId,
  });
  return {
    subscribe: (queue, selector) =>
      send("SUBSCRIBE", { id: queue, destination: queue, "subscription-type": "ANYCAST", selector }),
    hoard: (queue) =>
      send("SUBSCRIBE", { id: queue, destination: queue, "subscription-type": "ANYCAST", ack: "client" }),
    isConnected: () => !socket.destroyed,
    disconnect: () => void socket.destroy(),
  };
}
