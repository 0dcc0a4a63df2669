import { Button } from "@mantine/core";
import { ScrollText, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Blank } from "@/components/Blank";

export function NoEntries({ filtered, onClear }: { filtered: boolean; onClear(): void }): ReactNode {
  return filtered ? (
    <Blank icon={SearchX} title="No record matches" action={<Button onClick={onClear}>Clear filters</Button>}>
      A record must match every filter. Try a longer time, or fewer filters.
    </Blank>
  ) : (
    <Blank icon={ScrollText} title="Nothing is recorded yet">
      Sign-ins and changes appear here, with who made them and how they ended.
    </Blank>
  );
}
