import { CloseButton, TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { Search } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { SEARCH_KEYS, useScreenKeys } from "../useScreenKeys";
import classes from "./SearchField.module.css";

const TYPING_PAUSE_MS = 150;

interface SearchFieldProps {
  label: string;
  placeholder: string;
  value: string | undefined;
  onChange(value: string | undefined): void;
  onLeaveDown?(): void;
}

/** The search above a grid. `/` goes to it, Escape clears it, and the down arrow leaves it for the rows. */
export function SearchField({
  label,
  placeholder,
  value,
  onChange,
  onLeaveDown,
}: SearchFieldProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  // Holds keystrokes until the URL has them. At all other times the URL is what is shown.
  const [typed, setTyped] = useState<string>();
  if (typed !== undefined && typed === (value ?? "")) setTyped(undefined);
  const commit = useDebouncedCallback((text: string) => onChange(text || undefined), TYPING_PAUSE_MS);
  const text = typed ?? value ?? "";
  useScreenKeys(SEARCH_KEYS, () => input.current?.select());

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
      aria-label={label}
      placeholder={placeholder}
      autoCapitalize="none"
      spellCheck={false}
      leftSection={<Search size={14} />}
      rightSection={
        text ? (
          <CloseButton size="sm" aria-label="Clear search" onClick={() => type("")} />
        ) : (
          <kbd className={classes.hint}>/</kbd>
        )
      }
      value={text}
      onChange={(event) => type(event.target.value)}
      onKeyDown={(event) => {
        if (event.nativeEvent.isComposing) return;
        if (event.key === "Escape") type("");
        if (event.key !== "ArrowDown" || !onLeaveDown) return;
        event.preventDefault();
        onLeaveDown();
      }}
    />
  );
}
