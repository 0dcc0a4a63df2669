/** The trash keeps messages in queues whose names mean nothing to an operator. */
const PREFIX = "brokerdeck.trash.";
const ENTRY = /\.([0-9a-f]{8})([0-9a-f]{4})([0-9a-f]{4})([0-9a-f]{4})([0-9a-f]{12})$/;

export function isHoldingQueue(name: string): boolean {
  return name.startsWith(PREFIX);
}

/** The id of the trash entry that a queue holds, if it holds one. */
export function trashIdOf(name: string): string | undefined {
  return isHoldingQueue(name) ? ENTRY.exec(name)?.slice(1).join("-") : undefined;
}

/** For use inside a sentence. */
export function placeName(name: string): string {
  return isHoldingQueue(name) ? "the trash" : name;
}

/** The selector of a group of restored dead letters names their holding queue, and is not worth showing. */
export function readableFilter(filter: string | null | undefined): string | undefined {
  return filter && !filter.includes(PREFIX) ? filter : undefined;
}
