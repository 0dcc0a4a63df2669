import { PasswordInput, SimpleGrid, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import { Disclosure } from "@/components/Disclosure";
import { textFieldsOf } from "@/components/textField";
import { CoreFields } from "./CoreFields";
import { type ConnectionDraft, draftOf, hasTls } from "./connectionDraft";
import { TlsFields } from "./TlsFields";

interface ConnectionFieldsProps {
  draft: ConnectionDraft;
  /** What is stored already, whose secrets a blank field keeps. */
  saved?: ConnectionDraft;
  onChange(draft: ConnectionDraft): void;
}

export function ConnectionFields({ draft, saved, onChange }: ConnectionFieldsProps): ReactNode {
  const text = textFieldsOf(draft, onChange);
  const stored = saved ?? draftOf();
  return (
    <>
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <TextInput label="Broker username" {...text("username")} />
        <PasswordInput
          label="Broker password"
          placeholder={saved && "Unchanged"}
          {...text("password")}
          autoComplete="new-password"
        />
      </SimpleGrid>
      <Disclosure title="Origin and TLS" startsOpen={Boolean(draft.origin) || hasTls(draft.tls)}>
        <TextInput
          label="Origin header"
          placeholder="Automatic"
          description="Brokers accept only the origins in their jolokia-access.xml. Left blank, Brokerdeck finds one."
          {...text("origin")}
        />
        <TlsFields
          draft={draft.tls}
          saved={stored.tls}
          trustNote="Trusted instead of the system's certificate authorities."
          onChange={(tls) => onChange({ ...draft, tls })}
        />
      </Disclosure>
      <CoreFields
        scope="cluster"
        draft={draft.core}
        saved={stored.core}
        onChange={(core) => onChange({ ...draft, core })}
      />
    </>
  );
}
