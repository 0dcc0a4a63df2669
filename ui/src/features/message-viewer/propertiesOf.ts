import type { Message } from "@/api/schema.gen";
import type { TypedValue } from "./body/formats";

/** The producer's own come before the broker's. */
export function propertiesOf({ properties, propertyTypes }: Message): TypedValue[] {
  return Object.entries(properties)
    .map(([name, value]) => ({ name, value, type: propertyTypes[name] }))
    .toSorted((a, b) => Number(a.name.startsWith("_")) - Number(b.name.startsWith("_")));
}
