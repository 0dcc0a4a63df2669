import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { refreshTokens, revokeToken, tokensQuery } from "@/api/access";
import { clustersQuery } from "@/api/clusters";
import type { Token } from "@/api/schema.gen";
import { serverNow } from "@/api/serverClock";
import { Loaded } from "@/components/Loaded";
import { Panel, PanelRow, Section } from "@/components/Page";
import { Tag } from "@/components/Status";
import { ChangeButton } from "@/features/changes/ChangeButton";
import { formatDay } from "@/format/time";
import { describeGrant } from "./grants";
import { NewTokenDialog } from "./NewTokenDialog";

function TokenRow({ token }: { token: Token }): ReactNode {
  const { id, name, createdAt, expiresAt, grants } = token;
  const clusters = useQuery(clustersQuery).data;
  const access = grants
    ? grants.map((grant) => describeGrant(grant, clusters)).join(", ") || "No access"
    : "Full access";
  const expired = expiresAt != null && Date.parse(expiresAt) <= serverNow();
  const expiry = expiresAt ? `${expired ? "expired" : "expires"} ${formatDay(expiresAt)}` : "never expires";
  return (
    <PanelRow
      title={
        <>
          {name}
          {expired && <Tag tone="warning">expired</Tag>}
        </>
      }
      description={`${access} · created ${formatDay(createdAt)} · ${expiry}`}
    >
      <ChangeButton verb="Revoke" subject={name} change={revokeToken(id)} onDone={refreshTokens} />
    </PanelRow>
  );
}

export function Tokens(): ReactNode {
  const [creating, setCreating] = useState(false);
  return (
    <Section
      title="API tokens"
      description="A token lets a script call the API as you, or only read clients."
      action={
        <Button leftSection={<Plus size={14} />} onClick={() => setCreating(true)}>
          New token
        </Button>
      }
    >
      <Loaded query={useQuery(tokensQuery)} subject="your tokens">
        {(tokens) => (
          <Panel>
            {tokens.length === 0 && (
              <PanelRow title="No tokens" description="Each is shown once, when you create it." />
            )}
            {tokens.map((token) => (
              <TokenRow key={token.id} token={token} />
            ))}
          </Panel>
        )}
      </Loaded>
      {creating && <NewTokenDialog onClose={() => setCreating(false)} />}
    </Section>
  );
}
