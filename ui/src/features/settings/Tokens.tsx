import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { refreshTokens, revokeToken, tokensQuery } from "@/api/access";
import { Loaded } from "@/components/Loaded";
import { Section } from "@/components/Page";
import { TokenList } from "@/features/access/TokenList";
import { NewTokenDialog } from "./NewTokenDialog";

export function Tokens(): ReactNode {
  const [creating, setCreating] = useState(false);
  return (
    <Section
      title="API tokens"
      description="A token lets a script, the command line or an agent act as you, or do less."
      action={
        <Button leftSection={<Plus size={14} />} onClick={() => setCreating(true)}>
          New token
        </Button>
      }
    >
      <Loaded query={useQuery(tokensQuery)} subject="your tokens">
        {(tokens) => (
          <TokenList
            tokens={tokens}
            whenEmpty="Each is shown once, when you create it."
            revoke={revokeToken}
            onRevoked={refreshTokens}
          />
        )}
      </Loaded>
      {creating && <NewTokenDialog onClose={() => setCreating(false)} />}
    </Section>
  );
}
