import type { Demo, DemoBroker } from "./demo";

const STRING = "java.lang.String";

const quoted = (name: string): string => `"${name.replace(/["*?\\]/g, "\\$&")}"`;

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
      mbean: `${this.#mbean},component=addresses,address=${quoted(name)}`,
    }));
    await this.#run(sends.flatMap((send) => Array<object>(count).fill(send)));
  }

  async destroyQueue(name: string): Promise<void> {
    await this.#run([this.#operation(`destroyQueue(${STRING})`, [name])]);
  }

  /** Makes `graveyard` the dead-letter address of the addresses that match, with a queue of that name. */
  async createDeadLetterQueue(graveyard: string, match: string): Promise<void> {
    await this.createQueues([graveyard]);
    await this.configure(match, { deadLetterAddress: graveyard });
  }

  /** Gives settings to the addresses that match. */
  async configure(match: string, settings: object): Promise<void> {
    await this.#run([
      this.#operation(`addAddressSettings(${STRING},${STRING})`, [match, JSON.stringify(settings)]),
    ]);
  }

  /** Removes an address with its queues, their consumers and its own settings. */
  async removeAddress(name: string): Promise<void> {
    await this.#run([
      this.#operation(`deleteAddress(${STRING},boolean)`, [name, true]),
      this.#operation(`removeAddressSettings(${STRING})`, [name]),
    ]);
  }

  /** Has the broker dead-letter all of a queue's messages, as it does those that fail too often. */
  async deadLetter(name: string): Promise<void> {
    const queue = `address=${quoted(name)},subcomponent=queues,routing-type="anycast",queue=${quoted(name)}`;
    await this.#run([
      {
        ...this.#operation(`sendMessagesToDeadLetterAddress(${STRING})`, [""]),
        mbean: `${this.#mbean},component=addresses,${queue}`,
      },
    ]);
  }

  /** A queue as the broker lists it, with every value as text. */
  async queue(name: string): Promise<Record<string, string> | undefined> {
    const filter = JSON.stringify({ field: "name", operation: "EQUALS", value: name });
    const [page] = await this.#run([this.#operation(`listQueues(${STRING},int,int)`, [filter, 1, 1])]);
    return (JSON.parse(page as string) as { data: Record<string, string>[] }).data[0];
  }

  async depth(name: string): Promise<number> {
    return Number((await this.queue(name))?.messageCount);
  }

  async names(attribute: "AddressNames" | "DivertNames"): Promise<string[]> {
    const [names] = await this.#run([{ type: "read", mbean: this.#mbean, attribute }]);
    return names as string[];
  }

  async createDivert(name: string, from: string, to: string): Promise<void> {
    const configuration = { name, "routing-name": name, address: from, "forwarding-address": to };
    await this.#run([this.#operation(`createDivert(${STRING})`, [JSON.stringify(configuration)])]);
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

  async #run(requests: object[]): Promise<unknown[]> {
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
    const replies = [await response.json()].flat() as { status: number; error?: string; value?: unknown }[];
    const failure = replies.find((reply) => reply.status !== 200);
    if (failure) throw new Error(`${this.broker.name} refused: ${failure.error}`);
    return replies.map(({ value }) => value);
  }
}
