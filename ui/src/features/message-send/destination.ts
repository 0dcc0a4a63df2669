/** Where a send or an import goes unless it is changed. */
export interface Destination {
  queue: string;
  node: string | undefined;
}

/** With no node named, the server prefers one on which the queue has a consumer. */
export const ANY_NODE = "Choose for me";
