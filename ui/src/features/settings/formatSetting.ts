import { formatCount } from "@/format/numbers";

export function formatSetting(value: number, unit: string): string {
  if (unit === "switch") return value === 1 ? "on" : "off";
  return `${formatCount(value)} ${unit}`;
}
