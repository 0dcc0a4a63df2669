import { Button, Checkbox, CloseButton, NativeSelect, Popover, Stack, TextInput } from "@mantine/core";
import { useDebouncedCallback, useHotkeys } from "@mantine/hooks";
import { Search, SlidersHorizontal } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import frame from "@/components/grid/GridScreen.module.css";
import classes from "./QueuesScreen.module.css";
import { DEFAULT_SORT, FILTERS, type QueueView, SORT_FIELDS } from "./queueView";

interface ViewControls {
  view: QueueView;
  onChange(change: QueueView): void;
}

const TYPING_PAUSE_MS = 150;

function SearchField({ view, onChange, onLeaveDown }: ViewControls & { onLeaveDown(): void }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  // Holds keystrokes until the URL has them. At all other times the URL is what is shown.
  const [typed, setTyped] = useState<string>();
  if (typed !== undefined && typed === (view.q ?? "")) setTyped(undefined);
  const commit = useDebouncedCallback((text: string) => onChange({ q: text || undefined }), TYPING_PAUSE_MS);
  const text = typed ?? view.q ?? "";
  useHotkeys([
    ["/", () => input.current?.select()],
    ["shift+/", () => input.current?.select()],
  ]);

  function type(next: string): void {
    setTyped(next);
    commit(next);
  }

  return (
    <TextInput
      ref={input}
      className={classes.search}
      role="searchbox"
      size="xs"
      aria-label="Search queues"
      placeholder="Search name or address"
      autoCapitalize="none"
      spellCheck={false}
      leftSection={<Search size={14} />}
      rightSection={
        text ? <CloseButton size="sm" aria-label="Clear search" onClick={() => type("")} /> : <kbd>/</kbd>
      }
      value={text}
      onChange={(event) => type(event.target.value)}
      onKeyDown={(event) => {
        if (event.nativeEvent.isComposing) return;
        if (event.key === "Escape") type("");
        if (event.key !== "ArrowDown") return;
        event.preventDefault();
        onLeaveDown();
      }}
    />
  );
}

const SORT_OPTIONS = Object.entries(SORT_FIELDS).flatMap(([field, label]) =>
  field === "name"
    ? [
        { value: "name", label: "Name, A to Z" },
        { value: "-name", label: "Name, Z to A" },
      ]
    : [
        { value: `-${field}`, label: `${label}, most first` },
        { value: field, label: `${label}, fewest first` },
      ],
);

function DisplayOptions({ view, onChange }: ViewControls): ReactNode {
  const hidden = [view.hideInternal, view.hideTemporary].filter(Boolean).length;
  return (
    <Popover position="bottom-end" width={240} trapFocus returnFocus withinPortal={false}>
      <Popover.Target>
        <Button leftSection={<SlidersHorizontal size={14} />}>Display{hidden > 0 && ` · ${hidden}`}</Button>
      </Popover.Target>
      <Popover.Dropdown>
        <Stack gap="sm">
          <NativeSelect
            label="Order"
            data={SORT_OPTIONS}
            value={view.sort ?? DEFAULT_SORT}
            onChange={({ target }) =>
              onChange({ sort: target.value === DEFAULT_SORT ? undefined : target.value })
            }
          />
          <Checkbox
            label="Hide internal queues"
            checked={Boolean(view.hideInternal)}
            onChange={({ target }) => onChange({ hideInternal: target.checked || undefined })}
          />
          <Checkbox
            label="Hide temporary queues"
            checked={Boolean(view.hideTemporary)}
            onChange={({ target }) => onChange({ hideTemporary: target.checked || undefined })}
          />
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}

interface QueueToolbarProps extends ViewControls {
  onLeaveDown(): void;
  /** Actions on the queues. */
  children: ReactNode;
}

export function QueueToolbar({ view, onChange, onLeaveDown, children }: QueueToolbarProps): ReactNode {
  const filters = [[undefined, "All"], ...Object.entries(FILTERS)] as [QueueView["only"], string][];
  return (
    <div className={frame.toolbar}>
      <SearchField view={view} onChange={onChange} onLeaveDown={onLeaveDown} />
      <fieldset className={classes.filters} aria-label="Show">
        {filters.map(([only, label]) => (
          <button
            key={label}
            type="button"
            aria-pressed={view.only === only}
            onClick={() => onChange({ only })}
          >
            {label}
          </button>
        ))}
      </fieldset>
      <div className={frame.actions}>
        <DisplayOptions view={view} onChange={onChange} />
        {children}
      </div>
    </div>
  );
}
