import { PasswordInput } from "@mantine/core";
import type { ReactNode } from "react";

const MIN_LENGTH = 8;

interface NewPasswordFieldProps {
  label: string;
  takesFocus?: boolean;
  value: string;
  onChange(password: string): void;
}

export function NewPasswordField({ label, takesFocus, value, onChange }: NewPasswordFieldProps): ReactNode {
  return (
    <PasswordInput
      label={label}
      description={`At least ${MIN_LENGTH} characters.`}
      autoComplete="new-password"
      required
      minLength={MIN_LENGTH}
      data-autofocus={takesFocus}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}
