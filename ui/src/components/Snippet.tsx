import { Button } from "@mantine/core";
import { useClipboard } from "@mantine/hooks";
import { Check, Copy } from "lucide-react";
import { type ReactNode, useRef } from "react";
import classes from "./Snippet.module.css";

/** Text to paste somewhere else, under the name of where it goes. */
export function Snippet({ label, text }: { label: string; text: string }): ReactNode {
  const clipboard = useClipboard();
  const code = useRef<HTMLPreElement>(null);

  function copy(): void {
    clipboard.copy(text);
    // Plain HTTP pages have no clipboard; selecting the text leaves one keystroke to go.
    if (!window.isSecureContext && code.current) getSelection()?.selectAllChildren(code.current);
  }

  return (
    <figure className={classes.snippet}>
      <figcaption>
        {label}
        <Button
          variant="subtle"
          size="compact-xs"
          fz="xs"
          h={24}
          flex="none"
          leftSection={clipboard.copied ? <Check size={12} /> : <Copy size={12} />}
          onClick={copy}
        >
          {clipboard.error ? "Selected: copy it now" : clipboard.copied ? "Copied" : "Copy"}
        </Button>
      </figcaption>
      <pre ref={code}>{text}</pre>
    </figure>
  );
}
