import { Button, Group, Loader, Stack, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { DialogActions } from "@/components/DialogActions";
import { ErrorNotice } from "@/components/Failure";
import { Form } from "@/components/Form";
import { Notice } from "@/components/Notice";
import classes from "./BrokerChange.module.css";
import { PreviewDetails } from "./PreviewDetails";
import type { ChangeRun } from "./useChangeRun";

export interface Confirmation {
  /** The name of the queue, address or divert, which is typed to confirm. */
  subject: string;
  confirmLabel: string;
  /** For a purge or a delete: the name must be typed even within the cap. */
  destructive?: boolean;
  /** The messages that it affects, if any, are lost, so then the name must be typed. */
  discards?: boolean;
  /** The selector that picks the messages, which the server's summary leaves out. */
  filter?: string;
}

interface BrokerChangeReviewProps extends Confirmation {
  run: ChangeRun;
  cancelLabel: string;
  onCancel(): void;
}

/** The preview of a change, and the only place where one is confirmed. */
export function BrokerChangeReview(props: BrokerChangeReviewProps): ReactNode {
  const { run, subject, confirmLabel, destructive, filter, cancelLabel, onCancel } = props;
  const { preview, error, applying } = run;
  const [typed, setTyped] = useState("");
  const needsName =
    destructive || preview?.capExceeded || (props.discards && (preview?.affectedCount ?? 0) > 0);
  // Two spellings of one accented letter look alike, and a keyboard gives only one of them.
  const isNamed = typed.trim().normalize() === subject.trim().normalize();
  // Choosing another manner brings a new preview, which must not take the focus from that choice.
  const takesFocus = !document.activeElement?.closest("[data-keeps-focus]");
  const canApply = preview && !error && !applying && (!needsName || isNamed);

  return (
    <Form onSubmit={() => canApply && run.apply()}>
      <Stack gap={12}>
        {run.outgrewCap && (
          <Notice
            tone="warning"
            title="Nothing was changed: the count grew after the preview, and is over the cap."
            announce
          >
            <p>This is a new preview.</p>
          </Notice>
        )}
        <div role="status" className={classes.summary}>
          {error ? "Nothing was changed." : preview?.summary}
          {!preview && !error && (
            <Group gap={8} c="dimmed">
              <Loader size={14} />
              Checking what this would do…
            </Group>
          )}
        </div>
        {filter && <code className={classes.filter}>{filter}</code>}
        <ErrorNotice error={error} />
        {preview && !error && <PreviewDetails preview={preview} discards={props.discards} />}
        {preview && !error && needsName && (
          <TextInput
            label={
              <>
                Type <code className={classes.subject}>{subject}</code> to confirm
              </>
            }
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
            readOnly={applying}
            autoCapitalize="none"
            autoComplete="off"
            spellCheck={false}
            autoFocus={takesFocus}
          />
        )}
        <DialogActions confirms>
          <span role="status" className={classes.progress}>
            {applying && "Working. This cannot be stopped."}
          </span>
          <Button onClick={onCancel} disabled={applying} data-autofocus autoFocus={takesFocus}>
            {cancelLabel}
          </Button>
          {error ? (
            <Button onClick={run.previewAgain}>Preview again</Button>
          ) : (
            <Button
              type="submit"
              variant="filled"
              color={needsName ? "red" : undefined}
              disabled={!canApply && !applying}
              loading={applying}
            >
              {preview?.capExceeded ? `Override the cap and ${confirmLabel.toLowerCase()}` : confirmLabel}
            </Button>
          )}
        </DialogActions>
      </Stack>
    </Form>
  );
}
