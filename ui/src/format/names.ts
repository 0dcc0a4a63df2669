const END_LENGTH = 10;
/** A shorter start is not worth cutting. */
const LEAST_START_LENGTH = 12;
const FINAL_UUID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
const graphemes = new Intl.Segmenter();

/**
 * Splits a name into a start that may be cut short, and the end that tells it from its siblings.
 * A final UUID is kept from its first digits, since those that one host makes all end alike.
 */
export function splitName(name: string): [start: string, end: string] {
  const lastPart = graphemes.segment(name).containing(name.length - END_LENGTH);
  const at = FINAL_UUID.exec(name)?.index ?? lastPart?.index ?? 0;
  return at < LEAST_START_LENGTH ? [name, ""] : [name.slice(0, at), name.slice(at)];
}

export function isUuid(text: string): boolean {
  return FINAL_UUID.exec(text)?.index === 0;
}
