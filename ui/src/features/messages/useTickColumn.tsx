import { Checkbox } from "@mantine/core";
import { useRef } from "react";
import type { Column } from "@/components/grid/ColumnTable";
import { toggleRange } from "./ticks";

/** The column of tick boxes before a list of messages. Shift ticks a range. */
export function useTickColumn<Item>(
  listed: Item[],
  ticked: Item[],
  onTick: (ticked: Item[]) => void,
  nameOf: (item: Item) => string,
): Column<Item> {
  const lastToggled = useRef<Item>(undefined);

  function toggle(item: Item, event: Event): void {
    const extendsRange = event instanceof MouseEvent && event.shiftKey;
    onTick(toggleRange(listed, ticked, item, extendsRange ? lastToggled.current : undefined));
    lastToggled.current = item;
  }

  return {
    label: "Tick",
    kind: "tick",
    width: 50,
    header: (
      <Checkbox
        aria-label="Tick the listed messages"
        checked={ticked.length === listed.length}
        indeterminate={ticked.length > 0 && ticked.length < listed.length}
        onChange={() => onTick(ticked.length > 0 ? [] : listed)}
      />
    ),
    cell: (item, active) => (
      <Checkbox
        aria-label={`Tick message ${nameOf(item)}`}
        checked={ticked.includes(item)}
        onChange={({ nativeEvent }) => toggle(item, nativeEvent)}
        tabIndex={active ? 0 : -1}
      />
    ),
  };
}
