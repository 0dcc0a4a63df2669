import { Button, FileButton, SimpleGrid, Textarea, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { textFieldsOf } from "@/components/textField";
import type { TlsDraft } from "./connectionDraft";
import classes from "./TlsFields.module.css";

/** A PEM bundle is a few kilobytes; anything far larger is the wrong file. */
const MAX_PEM_BYTES = 512 * 1024;

interface PemFieldProps {
  label: string;
  description?: string;
  placeholder: string;
  value: string;
  onChange(value: string): void;
}

export function PemField({ onChange, ...field }: PemFieldProps): ReactNode {
  const [problem, setProblem] = useState<string>();

  async function load(file: File | null): Promise<void> {
    if (!file) return;
    const text = file.size <= MAX_PEM_BYTES ? await file.text() : "";
    const isPem = text.includes("-----BEGIN ");
    setProblem(
      isPem ? undefined : `${file.name} is not a PEM file. Convert a keystore with keytool or openssl.`,
    );
    if (isPem) onChange(text);
  }

  return (
    <div className={classes.pem}>
      <Textarea
        {...field}
        rows={3}
        spellCheck={false}
        error={problem}
        onChange={(event) => {
          setProblem(undefined);
          onChange(event.target.value);
        }}
      />
      <FileButton onChange={load}>
        {(props) => (
          <Button
            {...props}
            variant="subtle"
            size="compact-xs"
            fz="xs"
            aria-label={`Load file: ${field.label}`}
          >
            Load file
          </Button>
        )}
      </FileButton>
    </div>
  );
}

interface TlsFieldsProps {
  draft: TlsDraft;
  /** What is stored, whose key a blank field keeps. */
  saved: TlsDraft;
  /** Says what is trusted when no CA certificate is given. */
  trustNote: string;
  onChange(draft: TlsDraft): void;
}

export function TlsFields({ draft, saved, trustNote, onChange }: TlsFieldsProps): ReactNode {
  const pem = (field: keyof TlsDraft) => ({
    value: draft[field],
    onChange: (value: string) => onChange({ ...draft, [field]: value }),
  });
  return (
    <>
      <PemField
        label="CA certificate"
        description={trustNote}
        placeholder="-----BEGIN CERTIFICATE-----"
        {...pem("caCertificate")}
      />
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <PemField
          label="Client certificate"
          placeholder="-----BEGIN CERTIFICATE-----"
          {...pem("clientCertificate")}
        />
        <PemField
          label="Client key"
          placeholder={
            saved.clientCertificate && draft.clientCertificate ? "Unchanged" : "Private key, in PEM"
          }
          {...pem("clientKey")}
        />
      </SimpleGrid>
      <TextInput
        label="Server name"
        placeholder="The host that is dialled"
        description="The name that the brokers' certificates hold, if they are reached by another."
        {...textFieldsOf(draft, onChange)("serverName")}
      />
    </>
  );
}
