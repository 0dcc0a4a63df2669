import { Button, CloseButton, Group, Popover, Stack, TextInput } from "@mantine/core";
import { ListFilter } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Form } from "@/components/Form";
import { SelectFilter } from "@/components/grid/SelectFilter";
import { readInstant } from "@/components/grid/timeRange";
import { useCluster } from "@/features/cluster/clusterContext";
import { formatInstant, toLocalField } from "@/format/time";
import classes from "./ClientLists.module.css";

/** A filter whose value is typed, or comes with a link. */
export interface TypedFilter<Key> {
  key: Key;
  label: string;
  isTime?: boolean;
}

type Values<Key extends string> = Partial<Record<Key, string>>;

interface FiltersProps<Key extends string> {
  filters: TypedFilter<Key>[];
  values: NoInfer<Values<Key>>;
  onChange(change: Values<Key>): unknown;
}

function FilterForm<Key extends string>({ filters, values, onChange }: FiltersProps<Key>): ReactNode {
  const [draft, setDraft] = useState<Values<Key>>({});
  return (
    <Form onSubmit={() => onChange(draft)}>
      <Stack gap={10}>
        {filters.map(({ key, label, isTime }) => {
          const value = values[key];
          return (
            <TextInput
              key={key}
              size="xs"
              label={label}
              {...(isTime && { type: "datetime-local", max: "9999-12-31T23:59" })}
              autoCapitalize="none"
              autoComplete="off"
              spellCheck={false}
              defaultValue={isTime && value ? toLocalField(value) : value}
              onChange={({ target }) =>
                setDraft({ ...draft, [key]: isTime ? readInstant(target.value) : target.value || undefined })
              }
            />
          );
        })}
        <Group justify="space-between" mt={2}>
          <span className={classes.hint}>Names match exactly.</span>
          <Button type="submit" variant="filled">
            Apply
          </Button>
        </Group>
      </Stack>
    </Form>
  );
}

export function FilterButton<Key extends string>({ onChange, ...props }: FiltersProps<Key>): ReactNode {
  const [opened, setOpened] = useState(false);
  return (
    <Popover
      opened={opened}
      onChange={setOpened}
      position="bottom-start"
      width={280}
      trapFocus
      returnFocus
      portalProps={{ target: "main" }}
      floatingStrategy="fixed"
      transitionProps={{ duration: 0 }}
    >
      <Popover.Target>
        <Button leftSection={<ListFilter size={14} />} onClick={() => setOpened(!opened)}>
          Filter
        </Button>
      </Popover.Target>
      <Popover.Dropdown>
        <FilterForm
          {...props}
          onChange={(change) => {
            setOpened(false);
            onChange(change);
          }}
        />
      </Popover.Dropdown>
    </Popover>
  );
}

/** The typed filters that are in force, on a line of their own at the foot of a toolbar. */
export function FilterChips<Key extends string>({ filters, values, onChange }: FiltersProps<Key>): ReactNode {
  if (!filters.some(({ key }) => values[key])) return null;
  return (
    <ul className={classes.chips} aria-label="Filters">
      {filters.map(({ key, label, isTime }) => {
        const value = values[key];
        return (
          value && (
            <li key={key}>
              {label} <b title={value}>{isTime ? formatInstant(value) : value}</b>
              <CloseButton
                size="sm"
                aria-label={`Remove filter: ${label}`}
                onClick={() => onChange({ [key]: undefined } as Values<Key>)}
              />
            </li>
          )
        );
      })}
    </ul>
  );
}

export function NodeFilter({
  value,
  onChange,
}: {
  value: string | undefined;
  onChange(node: string | undefined): unknown;
}): ReactNode {
  const { nodes } = useCluster().coverage;
  return (
    <SelectFilter
      label="Node"
      options={nodes.map(({ id, name }) => [id, name])}
      // A link that is written by hand may give the name.
      value={nodes.find(({ name }) => name === value)?.id ?? value}
      onChange={onChange}
    />
  );
}
