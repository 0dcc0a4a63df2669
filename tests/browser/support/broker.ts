import type { Demo, DemoBroker } from "./demo";

const STRING = "java.lang.String";

/** Changes one of the demo's brokers behind the console's back, as its other users would. */
export class Broker {
  constructor(
    private readonly demo: Demo,
    private readonly broker: DemoBroker,
  ) {}

  /** Creates anycast queues, each on an address of its own name and holding `depth` messages. */
  async createQueues(names: string[], depth = 0): Promise<void> {
    await this.#run(names.map((name) => this.#creation(name)));
    if (depth > 0) await this.send(names, depth);
  }

  async createTemporaryQueue(name: string): Promise<void> {
    await this.#run([this.#creation(name, { temporary: true, durable: false })]);
  }

  async send(names: string[], count: number): Promise<void> {
    const { brokerUsername, brokerPassword } = this.demo;
    const sends = names.map((name) => ({
      ...this.#operation(`sendMessage(java.util.Map,int,${STRING},boolean,${STRING},${STRING})`, [
        {},
        3,
        "text",
        false,
        brokerUsername,
        brokerPassword,
      ]),
      mbean: `${this.#mbean},component=addresses,address="${name.replace(/["*?\\]/g, "\\$&")}"`,
    }));
    await this.#run(sends.flatMap((send) => Array<object>(count).fill(send)));
  }

  async destroyQueue(name: string): Promise<void> {
    await this.#run([this.#operation(`destroyQueue(${STRING})`, [name])]);
  }

  get #mbean(): string {
    return `org.apache.activemq.artemis:broker="${this.broker.name}"`;
  }

  #creation(name: string, traits: object = {}): object {
    const configuration = { name, address: name, "routing-type": "ANYCAST", "auto-create-address": true };
    return this.#operation(`createQueue(${STRING})`, [JSON.stringify({ ...configuration, ...traits })]);
  }

  #operation(operation: string, args: unknown[]): object {
    return { type: "exec", mbean: this.#mbean, operation, arguments: args };
  }

  async #run(requests: object[]): Promise<void> {
    const credentials = btoa(`${this.demo.brokerUsername}:${this.demo.brokerPassword}`);
    const response = await fetch(this.broker.url, {
      method: "POST",
      headers: {
        authorization: `Basic ${credentials}`,
        "content-type": "application/json; charset=utf-8",
        origin: "http://127.0.0.1",
      },
      body: JSON.stringify(requests),
    });
    const replies = [await response.json()].flat() as { status: number; error?: string }[];
    const failure = replies.find((reply) => reply.status !== 200);
    if (failure) throw new Error(`${this.broker.name} refused: ${failure.error}`);
  }
}
