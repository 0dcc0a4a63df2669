import { Button } from "@mantine/core";
import type { ReactNode } from "react";
import type { Finding } from "@/api/schema.gen";
import { Allowed } from "@/features/permissions/Allowed";
import { formatInstant } from "@/format/time";
import { Explanation } from "./Explanation";
import { useFindingDialogs } from "./FindingDialogs";
import { RemedyButton } from "./RemedyButton";
import { isAcceptable } from "./stories";

type Fact = [string, string];

function factsOf({ evidence, nodeName, since, stale, accepted }: Finding): Fact[] {
  const facts: [string, string | false | null | undefined][] = [
    ["Stale", stale && "It cannot be checked now. This is what was last seen."],
    ...evidence.map(({ label, value }): Fact => [label, value]),
    ["Node", nodeName],
    ["Since at least", formatInstant(since)],
    ["Accepted", accepted && `By ${accepted.by}, ${formatInstant(accepted.at)}`],
    ["Reason", accepted?.reason],
  ];
  return facts.filter((fact): fact is Fact => Boolean(fact[1]));
}

/** `children` are further ways to go from it. */
export function FindingDetails({ finding, children }: { finding: Finding; children?: ReactNode }): ReactNode {
  const { reconsider } = useFindingDialogs();
  return (
    <Explanation facts={factsOf(finding)} remedy={finding.remedy}>
      <RemedyButton finding={finding} />
      {children}
      {(finding.accepted || isAcceptable(finding)) && (
        <Allowed to="alerts.manage">
          <Button onClick={() => reconsider(finding)}>
            {finding.accepted ? "Withdraw acceptance" : "Accept…"}
          </Button>
        </Allowed>
      )}
    </Explanation>
  );
}
