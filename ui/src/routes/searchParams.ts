/**
 * Search parameters are plain text, as in any other URL. The router's default reads them as JSON,
 * which would turn queues named `123`, `true` or `"a"` into something else.
 */
export type RawSearch = Record<string, unknown>;

export function parseSearch(search: string): Record<string, string | string[]> {
  const params = new URLSearchParams(search);
  return Object.fromEntries(
    [...new Set(params.keys())].map((key) => {
      const values = params.getAll(key);
      return [key, values.length === 1 ? (values[0] ?? "") : values];
    }),
  );
}

export function stringifySearch(search: RawSearch): string {
  const params = new URLSearchParams();
  for (const [key, value] of Object.entries(search)) {
    for (const item of [value].flat()) {
      if (item !== undefined) params.append(key, String(item));
    }
  }
  const text = params.toString();
  return text && `?${text}`;
}

export function readList(value: unknown): string[] {
  return [value].flat().filter((item): item is string => typeof item === "string" && item !== "");
}

export function readText(value: unknown): string | undefined {
  return readList(value)[0];
}

export function readChoice<Choice extends string>(
  value: unknown,
  choices: readonly Choice[],
): Choice | undefined {
  return choices.find((choice) => choice === readText(value));
}

export function readFlag(value: unknown): true | undefined {
  return value === true || value === "true" ? true : undefined;
}
