import { Button } from "@mantine/core";
import { CloudOff, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import type { LivePage, NodeRow } from "@/api/liveLists";
import { Blank } from "@/components/Blank";
import type { ListKind } from "./listKind";
import { countAnswered } from "./NodeReads";

interface NoRowsProps {
  kind: Pick<ListKind<NodeRow>, "noun" | "plural" | "icon" | "purpose">;
  page: LivePage<NodeRow>;
  searched: boolean;
  onClearSearch(): void;
}

export function NoRows({ kind, page, searched, onClearSearch }: NoRowsProps): ReactNode {
  if (countAnswered(page.nodes) === 0) {
    return (
      <Blank icon={CloudOff} tone="critical" title={`The ${kind.plural} cannot be read`}>
        No node answered, so it is not known whether there are any.
      </Blank>
    );
  }
  const where = page.complete ? "" : " on the nodes that answered";
  return searched ? (
    <Blank
      icon={SearchX}
      title={`No ${kind.noun} matches${where}`}
      action={<Button onClick={onClearSearch}>Show all</Button>}
    >
      Search looks for the exact text, in any case. It has no wildcards.
    </Blank>
  ) : (
    <Blank icon={kind.icon} title={`No ${kind.plural}${where}`}>
      {kind.purpose}
    </Blank>
  );
}
