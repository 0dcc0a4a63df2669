import { useQuery } from "@tanstack/react-query";
import { BellOff, CircleCheck, CircleDashed, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { rulesQuery } from "@/api/alerts";
import { clustersQuery } from "@/api/clusters";
import type { AlertPage } from "@/api/schema.gen";
import { Blank } from "@/components/Blank";
import { useOutdated } from "@/features/live/useOutdated";
import { LinkButton } from "@/features/shell/LinkButton";
import { countOf } from "@/format/numbers";
import { isFiltered } from "../AlertFilters";
import type { AlertView } from "../alertView";

/** An empty list is good news only if something is looking. */
export function NoAlerts({ page, view }: { page: AlertPage; view: AlertView }): ReactNode {
  const rulesOn = useQuery(rulesQuery).data?.filter(({ definition }) => definition.enabled).length;
  const clusters = useQuery(clustersQuery).data;
  const outdated = useOutdated();
  const { cluster, rule, q } = view;
  const history = (
    <LinkButton to="/alerts/history" search={{ cluster, rule, q }}>
      See those that ended
    </LinkButton>
  );
  if (isFiltered(view)) {
    return (
      <Blank icon={SearchX} title="No open alert matches" action={history}>
        <p>If a notification led you here, its alerts have ended since.</p>
      </Blank>
    );
  }
  if (rulesOn === 0 || clusters?.length === 0) {
    return (
      <Blank
        icon={BellOff}
        title="Nothing can fire"
        action={<LinkButton to="/alerts/rules">See the rules</LinkButton>}
      >
        <p>{rulesOn === 0 ? "No rule is on." : "There is no cluster to watch."}</p>
      </Blank>
    );
  }
  if (outdated || page.unwatchedClusters.length > 0) {
    return <Blank icon={CircleDashed} title="No alert was open when last known" action={history} />;
  }
  return (
    <Blank icon={CircleCheck} tone="ok" title="Nothing is firing" action={history}>
      {rulesOn && <p>{countOf(rulesOn, "rule")} on, and none pending.</p>}
    </Blank>
  );
}
