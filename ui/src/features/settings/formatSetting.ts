import { formatCount } from "@/format/numbers";

export function formatSetting(value: number, unit: string, text?: string | null): string {
  if (unit === "text") return text ?? "not set";
  if (unit === "switch") return value === 1 ? "on" : "off";
  return `${formatCount(value)} ${unit}`;
}
