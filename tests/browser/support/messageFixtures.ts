import { test as base } from "./fixtures";
import { OwnQueue } from "./messages";

type MakeQueue = (name: string, definition?: object) => Promise<OwnQueue>;

export const test = base.extend<{ makeQueue: MakeQueue }>({
  /** The queues are deleted afterwards, so that no other test finds them among the deepest. */
  async makeQueue({ page, cluster }, use) {
    const made: OwnQueue[] = [];
    await use(async (name, definition) => {
      const queue = await OwnQueue.create(page, cluster, name, definition);
      made.push(queue);
      return queue;
    });
    for (const queue of made) await queue.delete();
  },
});
