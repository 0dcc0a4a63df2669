import { Combobox, TextInput, useCombobox } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Search } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { flowQuery } from "@/api/flow";
import { fetchQueues } from "@/api/queues";
import type { FlowVertex } from "@/api/schema.gen";
import { ClippedName } from "@/components/ClippedName";
import field from "@/components/grid/SearchField.module.css";
import { SEARCH_KEYS, useScreenKeys } from "@/components/useScreenKeys";
import { useCluster } from "@/features/cluster/clusterContext";
import classes from "./Flow.module.css";
import type { Focus } from "./flowView";
import { suggest } from "./suggestions";

const TYPING_PAUSE_MS = 150;

interface FocusFieldProps {
  /** Those on screen. */
  vertices: FlowVertex[];
  onChoose(focus: Focus): void;
}

/** Finds an address, queue or client to focus on. `/` goes to it. */
export function FocusField({ vertices, onChoose }: FocusFieldProps): ReactNode {
  const clusterId = useCluster().id;
  const input = useRef<HTMLInputElement>(null);
  const combobox = useCombobox();
  const [text, setText] = useState("");
  const [q] = useDebouncedValue(text, TYPING_PAUSE_MS);
  const open = combobox.dropdownOpened;
  const whole = useQuery({ ...flowQuery(clusterId, {}), enabled: open, refetchInterval: false });
  const stored = useQuery({
    queryKey: ["focusSuggestions", clusterId, q],
    queryFn: ({ signal }) =>
      fetchQueues(clusterId, { q, sort: "name", hideInternal: true, limit: 20 }, signal),
    enabled: open && q !== "",
    placeholderData: keepPreviousData,
  });
  const known = [...vertices, ...(whole.data?.vertices ?? [])];
  const options = open ? suggest(text.trim(), known, stored.data?.items ?? []) : [];
  const offered = JSON.stringify(options);
  // biome-ignore lint/correctness/useExhaustiveDependencies: Enter takes the best match, whenever the offer changes
  useEffect(() => void (text && combobox.selectFirstOption()), [offered]);
  useScreenKeys(SEARCH_KEYS, () => input.current?.select());

  /** Text that stayed in the field would look like a filter. */
  function reset(): void {
    setText("");
    combobox.closeDropdown();
  }

  function submit(index: string): void {
    const focus = options[Number(index)];
    if (focus) onChoose(focus);
    reset();
  }

  return (
    <Combobox
      store={combobox}
      onOptionSubmit={submit}
      width={340}
      position="bottom-start"
      keepMounted={false}
    >
      <Combobox.Target withExpandedAttribute>
        <TextInput
          ref={input}
          className={field.search}
          size="xs"
          role="combobox"
          aria-label="Focus on an address, queue or client"
          placeholder="Address, queue or client"
          autoCapitalize="none"
          spellCheck={false}
          leftSection={<Search size={14} />}
          rightSection={!text && <kbd className={field.hint}>/</kbd>}
          value={text}
          onChange={(event) => {
            setText(event.target.value);
            combobox.openDropdown();
          }}
          onClick={() => combobox.openDropdown()}
          onBlur={reset}
          onKeyDown={({ key }) => key === "Escape" && setText("")}
        />
      </Combobox.Target>
      <Combobox.Dropdown hidden={options.length === 0}>
        <Combobox.Options aria-label="Suggestions">
          {options.map(({ kind, name, guessed }, index) => (
            <Combobox.Option key={`${kind} ${name}`} value={String(index)} className={classes.suggestion}>
              <ClippedName name={name} /> <small>{guessed ? "try as a client" : kind}</small>
            </Combobox.Option>
          ))}
        </Combobox.Options>
      </Combobox.Dropdown>
    </Combobox>
  );
}
