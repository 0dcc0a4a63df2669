import { Button } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ClusterSummary } from "@/api/schema.gen";
import { Panel, Section } from "@/components/Page";
import { clusterLabel } from "@/features/cluster/clusterLabel";
import { EnvironmentTag } from "@/features/cluster/EnvironmentTag";
import { HEALTH } from "@/features/cluster/states";
import { causeLocation, nodeLocation } from "@/features/findings/causeLocation";
import { findingsLocation } from "@/features/findings/findingView";
import { Headline } from "@/features/findings/Headline";
import classes from "@/features/findings/Headline.module.css";
import { PlainLine } from "@/features/findings/PlainLine";
import { useOutdated } from "@/features/live/useOutdated";
import { countOf, formatCount } from "@/format/numbers";
import { rankIncidents, undiagnosed } from "./ranking";

/** A wide outage must not push the queues off the screen. */
const SHOWN_AT_FIRST = 8;

function AllClear({ clusters }: { clusters: ClusterSummary[] }): ReactNode {
  const outdated = useOutdated();
  const liveNodes = clusters.reduce((sum, cluster) => sum + cluster.nodesLive, 0);
  return (
    <PlainLine
      tone={outdated ? "unknown" : "ok"}
      title={outdated ? "No incidents at the last update." : "No incidents."}
    >
      {countOf(liveNodes, "node")} live in {countOf(clusters.length, "cluster")}.
    </PlainLine>
  );
}

/** A summary holds only its cluster's worst few. */
function Remainder({ cluster }: { cluster: ClusterSummary }): ReactNode {
  const more = cluster.incidentCount - cluster.incidents.length;
  if (more <= 0) return null;
  return (
    <Link className={classes.more} {...findingsLocation(cluster.id)}>
      {formatCount(more)} more in {clusterLabel(cluster)}
    </Link>
  );
}

export function Incidents({ clusters }: { clusters: ClusterSummary[] }): ReactNode {
  const [showAll, setShowAll] = useState(false);
  const incidents = rankIncidents(clusters);
  const waiting = undiagnosed(clusters);
  const total = clusters.reduce((sum, cluster) => sum + cluster.incidentCount, 0);
  const isFolded = incidents.length > SHOWN_AT_FIRST && !showAll;
  const toggle = incidents.length > SHOWN_AT_FIRST && (
    <Button variant="subtle" size="compact-xs" onClick={() => setShowAll(!showAll)}>
      {showAll ? "Show the worst" : `Show more of ${formatCount(total)}`}
    </Button>
  );
  return (
    <Section title="Incidents" action={toggle}>
      <Panel>
        {incidents.length + waiting.length === 0 && <AllClear clusters={clusters} />}
        {incidents.slice(0, isFolded ? SHOWN_AT_FIRST : undefined).map(({ cluster, item }) => (
          <Link
            key={`${cluster.id} ${item.id}`}
            className={classes.link}
            {...causeLocation(cluster.id, item)}
          >
            <Headline
              finding={item}
              place={
                <>
                  <span>{cluster.name}</span> <EnvironmentTag environment={cluster.environment} />
                </>
              }
            >
              <ChevronRight size={14} />
            </Headline>
          </Link>
        ))}
        {!isFolded && clusters.map((cluster) => <Remainder key={cluster.id} cluster={cluster} />)}
        {waiting.map(({ cluster, item }) => (
          <Link key={cluster.id} className={classes.link} {...nodeLocation(cluster.id, item?.nodeId)}>
            <PlainLine
              tone={HEALTH[item?.severity ?? "unknown"].tone}
              title={`${clusterLabel(cluster)} has no current diagnosis.`}
            >
              {item?.summary}
            </PlainLine>
          </Link>
        ))}
      </Panel>
    </Section>
  );
}
