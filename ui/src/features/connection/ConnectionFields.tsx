import { Button, FileButton, PasswordInput, SimpleGrid, Textarea, TextInput } from "@mantine/core";
import { ChevronRight } from "lucide-react";
import { type ChangeEvent, type ReactNode, useState } from "react";
import classes from "./ConnectionFields.module.css";
import type { ConnectionDraft } from "./connectionDraft";

/** A PEM bundle is a few kilobytes; anything far larger is the wrong file. */
const MAX_PEM_BYTES = 512 * 1024;

interface PemFieldProps {
  label: string;
  description?: string;
  placeholder: string;
  value: string;
  onChange(value: string): void;
}

function PemField({ onChange, ...field }: PemFieldProps): ReactNode {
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

interface ConnectionFieldsProps {
  draft: ConnectionDraft;
  /** Secrets are stored already, and a blank field keeps them. */
  editing?: boolean;
  onChange(draft: ConnectionDraft): void;
}

export function ConnectionFields({ draft, editing, onChange }: ConnectionFieldsProps): ReactNode {
  const [startsOpen] = useState(Boolean(draft.origin || draft.caCertificate || draft.clientCertificate));
  const pem = (field: keyof ConnectionDraft) => ({
    value: draft[field],
    onChange: (value: string) => onChange({ ...draft, [field]: value }),
  });
  const text = (field: keyof ConnectionDraft) => ({
    value: draft[field],
    onChange: (event: ChangeEvent<HTMLInputElement>) => pem(field).onChange(event.target.value),
    autoCapitalize: "none",
  });
  return (
    <>
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <TextInput label="Broker username" autoComplete="off" {...text("username")} />
        <PasswordInput
          label="Broker password"
          autoComplete="new-password"
          placeholder={editing ? "Unchanged" : undefined}
          {...text("password")}
        />
      </SimpleGrid>
      <details className={classes.advanced} open={startsOpen}>
        <summary>
          <ChevronRight size={14} />
          Origin and TLS
        </summary>
        <div className={classes.fields}>
          <TextInput
            label="Origin header"
            placeholder="Automatic"
            description="Brokers accept only the origins in their jolokia-access.xml. Left blank, Brokerdeck finds one."
            {...text("origin")}
          />
          <PemField
            label="CA certificate"
            description="Trusted instead of the system's certificate authorities."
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
              placeholder={editing && draft.clientCertificate ? "Unchanged" : "Private key, in PEM"}
              {...pem("clientKey")}
            />
          </SimpleGrid>
        </div>
      </details>
    </>
  );
}
