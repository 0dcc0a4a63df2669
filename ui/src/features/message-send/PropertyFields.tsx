import { Button, CloseButton, NativeSelect, Textarea, TextInput } from "@mantine/core";
import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { PropertyType } from "@/api/schema.gen";
import { textFieldsOf } from "@/components/textField";
import { isRepeated, type PropertyDraft } from "./messageDraft";
import classes from "./Send.module.css";

/** Each type, with an example of its values. */
const EXAMPLES: Record<PropertyType, string> = {
  string: "Value",
  boolean: "true",
  int: "42",
  long: "9007199254740993",
  double: "1.5",
  float: "1.5",
  short: "42",
  byte: "42",
  char: "x",
  bytes: "Base64",
  null: "",
};

interface PropertyFieldsProps {
  properties: PropertyDraft[];
  onChange(properties: PropertyDraft[]): void;
}

export function PropertyFields({ properties, onChange }: PropertyFieldsProps): ReactNode {
  const [addedKey, setAddedKey] = useState<number>();
  const [multiLineKeys] = useState(() =>
    properties.filter(({ value }) => /[\r\n]/.test(value)).map(({ key }) => key),
  );

  function add(): void {
    const key = (properties.at(-1)?.key ?? 0) + 1;
    setAddedKey(key);
    onChange([...properties, { key, name: "", type: "string", value: "" }]);
  }

  return (
    <div className={classes.group}>
      <div className={classes.groupHeading}>
        <h3>Properties</h3>
        <Button variant="subtle" leftSection={<Plus size={14} />} onClick={add}>
          Add a property
        </Button>
      </div>
      {properties.map((property, index) => {
        const replace = (next: PropertyDraft): void => onChange(properties.with(index, next));
        const field = textFieldsOf(property, replace);
        const which = `property ${index + 1}`;
        // A one-line input drops the line breaks of a value as soon as it is edited.
        const ValueInput = multiLineKeys.includes(property.key) ? Textarea : TextInput;
        const error = isRepeated(property, properties) ? "Another property has this name." : "";
        return (
          <div key={property.key} className={classes.property}>
            <TextInput
              {...field("name")}
              ref={(input) => input?.setCustomValidity(error)}
              size="xs"
              aria-label={`Name of ${which}`}
              placeholder="Name"
              required={property.value !== ""}
              error={error}
              autoFocus={property.key === addedKey}
            />
            <NativeSelect
              size="xs"
              aria-label={`Type of ${which}`}
              data={Object.keys(EXAMPLES)}
              value={property.type}
              onChange={({ target }) => replace({ ...property, type: target.value as PropertyType })}
            />
            <ValueInput
              {...field("value")}
              size="xs"
              aria-label={`Value of ${which}`}
              placeholder={EXAMPLES[property.type]}
              disabled={property.type === "null"}
            />
            <CloseButton
              aria-label={`Remove ${which}`}
              onClick={() => onChange(properties.toSpliced(index, 1))}
            />
          </div>
        );
      })}
    </div>
  );
}
