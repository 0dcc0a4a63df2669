import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Change } from "@/api/change";
import { clustersQuery } from "@/api/clusters";
import type { Token } from "@/api/schema.gen";
import { serverNow } from "@/api/serverClock";
import { Ago } from "@/components/Ago";
import { Panel, PanelRow } from "@/components/Page";
import { Tag } from "@/components/Status";
import { ChangeButton } from "@/features/changes/ChangeButton";
import { formatDay } from "@/format/time";
import { describeGrants } from "./grants";

function TokenRow({ token, children }: { token: Token; children: ReactNode }): ReactNode {
  const { name, createdAt, expiresAt, lastUsedAt, grants } = token;
  const clusters = useQuery(clustersQuery).data;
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
      description={
        <>
          <p>
            {grants
              ? `Narrowed to ${grants.length > 0 ? describeGrants(grants, clusters) : "nothing"}`
              : "Not narrowed"}
          </p>
          {lastUsedAt ? (
            <>
              Last used <Ago time={lastUsedAt} />
            </>
          ) : (
            "Never used"
          )}{" "}
          · created {formatDay(createdAt)} · {expiry}
        </>
      }
    >
      {children}
    </PanelRow>
  );
}

interface TokenListProps {
  tokens: Token[];
  whenEmpty: string;
  revoke(id: string): Change;
  onRevoked(): unknown;
}

export function TokenList({ tokens, whenEmpty, revoke, onRevoked }: TokenListProps): ReactNode {
  return (
    <Panel>
      {tokens.length === 0 && <PanelRow title="No tokens" description={whenEmpty} />}
      {tokens.map((token) => (
        <TokenRow key={token.id} token={token}>
          <ChangeButton verb="Revoke" subject={token.name} change={revoke(token.id)} onDone={onRevoked} />
        </TokenRow>
      ))}
    </Panel>
  );
}
