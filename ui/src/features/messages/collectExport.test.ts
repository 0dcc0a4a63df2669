import { expect, test, vi } from "vitest";
import { collectExport } from "./collectExport";
import { sampleMessage } from "./sampleMessage";

const lines = [sampleMessage({ body: "注文" }), sampleMessage({ channel: "jolokia" })]
  .map((message) => `${JSON.stringify(message)}\n`)
  .join("");

/** A byte at a time, so that lines and characters are split. */
function trickle(text: string, failure?: Error): ReadableStream<Uint8Array<ArrayBuffer>> {
  const bytes = new TextEncoder().encode(text).values();
  return new ReadableStream({
    pull(controller) {
      const { value } = bytes.next();
      if (value !== undefined) controller.enqueue(Uint8Array.of(value));
      else if (failure) controller.error(failure);
      else controller.close();
    },
  });
}

test("the file is the server's bytes, and previews in it are counted", async () => {
  const onProgress = vi.fn();
  expect(await (await collectExport(trickle(lines), onProgress)).text()).toBe(lines);
  expect(onProgress).toHaveBeenLastCalledWith({ messages: 2, previews: 1 });
});

test("a stream that breaks between lines, or ends inside one, gives no file", async () => {
  await expect(collectExport(trickle(lines, new TypeError("network")), vi.fn())).rejects.toThrow("cut off");
  await expect(collectExport(trickle(lines.slice(0, -5)), vi.fn())).rejects.toThrow("cut off");
});
