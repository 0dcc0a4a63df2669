import { Button } from "@mantine/core";
import { CloudOff, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import type { LivePage, NodeRow } from "@/api/liveLists";
import { Blank } from "@/components/Blank";
import type { ListSource } from "./listKind";
import { countAnswered } from "./NodeReads";

interface NoRowsProps {
  kind: Pick<ListSource<NodeRow>, "noun" | "plural" | "icon" | "purpose">;
  page: LivePage<NodeRow>;
  searched: boolean;
  filtered: boolean;
  onClearSearch(): void;
}

export function NoRows({ kind, page, searched, filtered, onClearSearch }: NoRowsProps): ReactNode {
  if (countAnswered(page.nodes) === 0) {
    return (
      <Blank icon={CloudOff} tone="critical" title={`The ${kind.plural} cannot be read`}>
        No node answered, so it is not known whether there are any.
      </Blank>
    );
  }
  const isCapped = page.nodes.some(({ capped }) => capped);
  const where = page.complete ? "" : isCapped ? " among those read" : " on the nodes that answered";
  return searched || filtered ? (
    <Blank
      icon={SearchX}
      title={`No ${kind.noun} matches${where}`}
      action={<Button onClick={onClearSearch}>Show all</Button>}
    >
      {searched && "Search looks for the exact text, in any case. It has no wildcards. "}
      {filtered && "A filter matches only the whole value."}
    </Blank>
  ) : (
    <Blank icon={kind.icon} title={`No ${kind.plural}${where}`}>
      {kind.purpose}
    </Blank>
  );
}
