import type { ChangeEvent } from "react";

type TextKey<Draft> = { [Key in keyof Draft]: string extends Draft[Key] ? Key : never }[keyof Draft];

/** Gives the props that tie an input to one text field of a draft. What is typed is a name, not prose. */
export function textFieldsOf<Draft>(draft: Draft, onChange: (draft: Draft) => void) {
  return (field: TextKey<Draft>) => ({
    value: draft[field] as string,
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      onChange({ ...draft, [field]: target.value }),
    autoCapitalize: "none",
    autoComplete: "off",
    spellCheck: false,
  });
}
