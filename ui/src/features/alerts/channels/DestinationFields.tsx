import { Checkbox, NativeSelect, SimpleGrid, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import type { AlertChannel, MailSecurity } from "@/api/schema.gen";
import { textFieldsOf } from "@/components/textField";
import { type ChannelDraft, keepsSecret, MAIL_PORTS } from "./channelDraft";
import { hasLogin, KINDS } from "./kinds";

interface FieldsProps {
  draft: ChannelDraft;
  /** What is stored. */
  channel?: AlertChannel;
  onChange(draft: ChannelDraft): void;
}

const SECURITIES: { value: MailSecurity; label: string }[] = [
  { value: "starttls", label: "STARTTLS" },
  { value: "tls", label: "TLS" },
  { value: "none", label: "None" },
];

function MailFields({ draft, onChange }: FieldsProps): ReactNode {
  const field = textFieldsOf(draft, onChange);
  return (
    <>
      <TextInput label="To" description="Separate addresses with commas." required {...field("to")} />
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <TextInput label="From" required {...field("from")} />
        <TextInput label="Mail server" placeholder="mail.example.com" required {...field("host")} />
        <NativeSelect
          label="Encryption"
          data={SECURITIES}
          value={draft.security}
          onChange={({ target }) => onChange({ ...draft, security: target.value as MailSecurity })}
        />
        <TextInput
          label="Port"
          type="number"
          min={1}
          max={65_535}
          placeholder={String(MAIL_PORTS[draft.security])}
          {...field("port")}
        />
      </SimpleGrid>
    </>
  );
}

/** The fields that differ between kinds. */
export function DestinationFields({ draft, channel, onChange }: FieldsProps): ReactNode {
  const { kind } = draft;
  const field = textFieldsOf(draft, onChange);
  const isKept = keepsSecret(draft, channel);
  const secret = {
    type: "password",
    autoComplete: "new-password",
    placeholder: isKept ? "Unchanged" : undefined,
    description:
      !isKept &&
      (channel?.username || channel?.kind === "pagerduty") &&
      "Enter it again, since where it goes has changed.",
  };
  return (
    <>
      {kind === "pagerduty" && (
        <TextInput
          label="Integration key"
          required={!isKept}
          {...field("routingKey")}
          {...secret}
          description={secret.description || "Of an Events API v2 integration. It is not shown again."}
        />
      )}
      {kind === "email" ? (
        <MailFields draft={draft} onChange={onChange} />
      ) : (
        <TextInput
          label="URL"
          type="url"
          description={channel && kind === "webhook" ? undefined : KINDS[kind].url}
          placeholder={
            channel?.urlIsSecret
              ? `Unchanged: ${channel.address}`
              : kind === "pagerduty"
                ? "Optional"
                : "https://"
          }
          required={channel ? !channel.urlIsSecret : kind !== "pagerduty"}
          {...field("url")}
        />
      )}
      {hasLogin(kind) && (
        <SimpleGrid cols={{ base: 1, xs: 2 }}>
          <TextInput
            label="User name"
            placeholder="Optional"
            required={draft.password !== ""}
            {...field("username")}
          />
          <TextInput
            label="Password"
            required={draft.username !== "" && !isKept}
            {...field("password")}
            {...secret}
          />
        </SimpleGrid>
      )}
      {channel && kind === "webhook" && (
        <Checkbox
          label="Replace the signing secret"
          description="The old one stops being used at once."
          checked={draft.newSigningSecret}
          onChange={({ target }) => onChange({ ...draft, newSigningSecret: target.checked })}
        />
      )}
    </>
  );
}
