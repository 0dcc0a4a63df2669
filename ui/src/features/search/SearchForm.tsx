import { Button, TextInput } from "@mantine/core";
import { Search } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Form } from "@/components/Form";
import frame from "@/components/grid/GridScreen.module.css";
import { SelectFilter } from "@/components/grid/SelectFilter";
import { TimeFilter } from "@/components/grid/TimeFilter";
import { SEARCH_KEYS, useScreenKeys } from "@/components/useScreenKeys";
import { focusFirstHit } from "./HitList";
import classes from "./Search.module.css";
import type { SearchCriteria } from "./searchView";
import { readTerms, TERM_NAMES, type TermKind } from "./terms";

interface SearchFormProps {
  criteria: SearchCriteria;
  onSearch(criteria: SearchCriteria): void;
}

const AS_TYPED = { size: "xs", autoCapitalize: "none", autoComplete: "off", spellCheck: false };

/** A search reads the brokers, so it starts on Enter and not on each keystroke. */
export function SearchForm({ criteria, onSearch }: SearchFormProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  // An edit belongs to the search that it began from, so Back shows the earlier search as it was.
  const of = JSON.stringify(criteria);
  const [edited, setEdited] = useState<{ of: string; draft: SearchCriteria }>();
  if (edited && edited.of !== of) setEdited(undefined);
  const draft = edited?.draft ?? criteria;
  const edit = (change: SearchCriteria): void => setEdited({ of, draft: { ...draft, ...change } });
  const { terms, mistake } = readTerms(draft.q ?? "");
  const kinds = Object.keys(terms) as TermKind[];
  useScreenKeys(SEARCH_KEYS, () => input.current?.select());

  return (
    <Form className={frame.toolbar} onSubmit={() => mistake || onSearch({ ...draft, more: undefined })}>
      <TextInput
        {...AS_TYPED}
        ref={input}
        className={classes.box}
        role="searchbox"
        aria-label="Search messages"
        aria-invalid={Boolean(mistake)}
        placeholder="Text, id:…, corr:…, name=value or $.path=value"
        leftSection={<Search size={14} />}
        autoFocus={!criteria.q}
        value={draft.q ?? ""}
        onChange={({ target }) => edit({ q: target.value || undefined })}
        onKeyDown={(event) => {
          if (event.nativeEvent.isComposing) return;
          if (event.key === "Escape") edit({ q: undefined });
          if (event.key === "ArrowDown" && focusFirstHit()) event.preventDefault();
        }}
      />
      <TextInput
        {...AS_TYPED}
        className={classes.queues}
        aria-label="Queues"
        placeholder="Any queue"
        title="Such as orders.*, !*.retry. Their dead-letter and expiry queues are searched too."
        disabled={draft.source === "captures"}
        value={draft.queues ?? ""}
        onChange={({ target }) => edit({ queues: target.value || undefined })}
      />
      <SelectFilter
        label="Source"
        options={[
          ["captures", "Captures only"],
          ["queues", "Queues only"],
        ]}
        value={draft.source}
        onChange={(source) => edit({ source })}
      />
      <TimeFilter range={draft} presets={["15m", "1h", "24h", "7d"]} onChange={edit} />
      <Button type="submit" variant="filled" className={classes.submit}>
        Find
      </Button>
      {mistake ? (
        <p role="alert" className={classes.terms} data-tone="critical">
          {mistake}
        </p>
      ) : (
        kinds.some((kind) => kind !== "text") && (
          <p className={classes.terms}>
            {kinds.map((kind) => (
              <span key={kind}>
                {TERM_NAMES[kind]} <code>{terms[kind]}</code>
              </span>
            ))}
          </p>
        )
      )}
    </Form>
  );
}
