import type { Message } from "@/api/schema.gen";

/** For tests: a whole text message. */
export function sampleMessage(traits: Partial<Message> = {}): Message {
  return {
    id: "1",
    node: "east",
    nodeName: "east",
    state: "ready",
    channel: "core",
    type: "text",
    body: "hello",
    bodyEncoding: "text",
    bodyTruncated: false,
    durable: true,
    priority: 4,
    properties: {},
    propertyTypes: {},
    ...traits,
  };
}
