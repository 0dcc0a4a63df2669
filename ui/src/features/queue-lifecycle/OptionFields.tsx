import { Checkbox, SimpleGrid, TextInput } from "@mantine/core";
import type { ChangeEvent, ReactNode } from "react";
import type { OptionsDraft } from "./optionsDraft";

const MAX_INT = 2 ** 31 - 1;

interface OptionFieldsProps {
  current: OptionsDraft;
  edits: OptionsDraft;
  /** What a blank limit means. */
  blankLimit: string;
  onChange(edits: OptionsDraft): void;
}

/** The options that a queue can change. One on which the nodes differ says so until it is edited. */
export function OptionFields({ current, edits, blankLimit, onChange }: OptionFieldsProps): ReactNode {
  const shown = { ...current, ...edits };
  const text = (field: "filter" | "maxConsumers" | "ringSize", blank: string) => ({
    value: shown[field] ?? "",
    placeholder: shown[field] === undefined ? "Differs between nodes" : blank,
    onChange: ({ target }: ChangeEvent<HTMLInputElement>) => onChange({ ...edits, [field]: target.value }),
  });
  const flag = (field: "enabled" | "exclusive" | "purgeOnNoConsumers") => ({
    checked: shown[field] ?? false,
    indeterminate: shown[field] === undefined,
    onChange: ({ target }: ChangeEvent<HTMLInputElement>) => onChange({ ...edits, [field]: target.checked }),
  });
  return (
    <>
      <TextInput
        label="Filter"
        description="The queue takes only new messages that match, such as region = 'eu'."
        autoCapitalize="none"
        spellCheck={false}
        {...text("filter", "Every message")}
      />
      <SimpleGrid cols={2}>
        <TextInput
          label="Consumer limit"
          type="number"
          min={0}
          max={MAX_INT}
          {...text("maxConsumers", blankLimit)}
        />
        <TextInput
          label="Ring size"
          description="Older messages are dropped."
          type="number"
          min={1}
          max={Number.MAX_SAFE_INTEGER}
          {...text("ringSize", blankLimit)}
        />
      </SimpleGrid>
      <Checkbox
        label="Enabled"
        description="A queue that is not enabled drops what is sent to it."
        {...flag("enabled")}
      />
      <Checkbox label="Exclusive" description="Delivers to one consumer at a time." {...flag("exclusive")} />
      <Checkbox
        label="Purge on no consumers"
        description="Drops every message whenever it has no consumer."
        {...flag("purgeOnNoConsumers")}
      />
    </>
  );
}
