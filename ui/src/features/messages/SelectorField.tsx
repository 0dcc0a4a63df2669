import { CloseButton, TextInput } from "@mantine/core";
import { ListFilter } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Form } from "@/components/Form";
import search from "@/components/grid/SearchField.module.css";
import { SEARCH_KEYS, useScreenKeys } from "@/components/useScreenKeys";
import classes from "./Messages.module.css";

interface SelectorFieldProps {
  value: string | undefined;
  /** Why the brokers refused `value`. */
  error: string | undefined;
  disabled: boolean;
  onChange(value: string | undefined): void;
}

/** Applies on Enter or on leaving, not while typing: each selector makes the brokers walk the queue. */
export function SelectorField({ value = "", error, disabled, onChange }: SelectorFieldProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [edit, setEdit] = useState({ of: value, text: value });
  if (edit.of !== value) setEdit({ of: value, text: value });
  const isPending = edit.text.trim() !== value;
  useScreenKeys(SEARCH_KEYS, () => input.current?.select());

  function clear(): void {
    setEdit({ of: value, text: "" });
    if (value) onChange(undefined);
  }

  const hint = <kbd className={search.hint}>{isPending ? "↵" : "/"}</kbd>;
  return (
    <Form className={classes.selector} onSubmit={() => onChange(edit.text.trim() || undefined)}>
      <TextInput
        ref={input}
        size="xs"
        aria-label="Selector"
        placeholder={
          disabled ? "Only ready messages can be filtered" : "Filter with a selector, such as region = 'eu'"
        }
        disabled={disabled}
        error={error}
        errorProps={{ role: "alert" }}
        autoCapitalize="none"
        autoComplete="off"
        spellCheck={false}
        enterKeyHint="search"
        leftSection={<ListFilter size={14} />}
        rightSection={
          value && !isPending ? (
            <CloseButton size="sm" aria-label="Clear selector" onClick={clear} />
          ) : (
            !disabled && hint
          )
        }
        value={edit.text}
        onChange={({ target }) => setEdit({ of: value, text: target.value })}
        onBlur={() => isPending && document.hasFocus() && onChange(edit.text.trim() || undefined)}
        onKeyDown={(event) => event.key === "Escape" && !event.nativeEvent.isComposing && clear()}
      />
    </Form>
  );
}
