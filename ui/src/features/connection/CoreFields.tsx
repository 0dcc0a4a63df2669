import { NativeSelect, PasswordInput, SimpleGrid, Text, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import type { CoreTransport } from "@/api/schema.gen";
import { Disclosure } from "@/components/Disclosure";
import { textFieldsOf } from "@/components/textField";
import { type CoreDraft, hasTls, isCoreSet } from "./connectionDraft";
import { TlsFields } from "./TlsFields";

const WORDING = {
  cluster: {
    purpose:
      "Whole message bodies are read and sent over Core, the brokers' messaging protocol. Most clusters need nothing here, and each broker can override it.",
    addressExample: "A port alone, such as 61616, suits every broker.",
    auto: "As each broker's acceptor says",
    inherited: "Same as above",
    trustNote: "Left blank, Core uses the certificates under Origin and TLS.",
  },
  broker: {
    purpose: "Whole message bodies are read and sent over Core. A blank field follows the cluster.",
    addressExample: "A host, a port, or host:port.",
    auto: "Same as the cluster",
    inherited: "Same as the cluster",
    trustNote: "Left blank, Core uses the cluster's certificates.",
  },
};

interface CoreFieldsProps {
  /** A cluster's settings are the defaults of its brokers. */
  scope: keyof typeof WORDING;
  draft: CoreDraft;
  saved: CoreDraft;
  /** Opens it although nothing is set. */
  failing?: boolean;
  onChange(draft: CoreDraft): void;
}

export function CoreFields({ scope, draft, saved, failing, onChange }: CoreFieldsProps): ReactNode {
  const wording = WORDING[scope];
  const text = textFieldsOf(draft, onChange);
  const transports: { value: CoreTransport; label: string }[] = [
    { value: "auto", label: wording.auto },
    { value: "plain", label: "Plain TCP" },
    { value: "tls", label: "TLS" },
    { value: "off", label: "Off: never connect" },
  ];
  const off = draft.transport === "off";
  return (
    <Disclosure title="Core connection" startsOpen={failing || isCoreSet(draft)}>
      <Text c="dimmed" fz="sm" mt={-8}>
        {wording.purpose}
      </Text>
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <TextInput
          label="Core address"
          placeholder={scope === "cluster" ? "The URL's host, the acceptor's port" : wording.inherited}
          description={wording.addressExample}
          disabled={off}
          {...text("address")}
        />
        <NativeSelect
          label="Core transport"
          description={off && "Messages are then shown as Jolokia's cut previews."}
          data={transports}
          value={draft.transport}
          onChange={({ target }) => onChange({ ...draft, transport: target.value as CoreTransport })}
        />
        <TextInput
          label="Core username"
          placeholder={wording.inherited}
          required={Boolean(draft.password) && !saved.username}
          disabled={off}
          {...text("username")}
        />
        <PasswordInput
          label="Core password"
          placeholder={draft.username ? (saved.username ? "Unchanged" : undefined) : wording.inherited}
          disabled={off}
          {...text("password")}
          autoComplete="new-password"
        />
      </SimpleGrid>
      {!off && draft.transport !== "plain" && (
        <Disclosure title="Core certificates" startsOpen={hasTls(draft.tls)}>
          <TlsFields
            draft={draft.tls}
            saved={saved.tls}
            trustNote={wording.trustNote}
            onChange={(tls) => onChange({ ...draft, tls })}
          />
        </Disclosure>
      )}
    </Disclosure>
  );
}
