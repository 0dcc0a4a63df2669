import { Button } from "@mantine/core";
import type { ReactNode } from "react";
import { DialogActions } from "./DialogActions";

interface FormProps {
  className?: string;
  onSubmit(): unknown;
  children: ReactNode;
}

/** A form that the browser validates and the console submits. */
export function Form({ className, onSubmit, children }: FormProps): ReactNode {
  return (
    <form
      className={className}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      {children}
    </form>
  );
}

interface FormActionsProps {
  submitLabel: string;
  busy?: boolean;
  onCancel(): void;
}

export function FormActions({ submitLabel, busy, onCancel }: FormActionsProps): ReactNode {
  return (
    <DialogActions>
      <Button onClick={onCancel}>Cancel</Button>
      <Button type="submit" variant="filled" loading={busy}>
        {submitLabel}
      </Button>
    </DialogActions>
  );
}
