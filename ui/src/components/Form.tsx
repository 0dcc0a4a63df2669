import { Button, Group } from "@mantine/core";
import type { ReactNode } from "react";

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
    <Group justify="end" gap={8}>
      <Button onClick={onCancel}>Cancel</Button>
      <Button type="submit" variant="filled" loading={busy}>
        {submitLabel}
      </Button>
    </Group>
  );
}
