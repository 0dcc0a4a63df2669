import { Button } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ClusterSummary } from "@/api/schema.gen";
import { Panel, Section } from "@/components/Page";
import { StatusIcon } from "@/components/Status";
import { EnvironmentTag } from "@/features/cluster/EnvironmentTag";
import { HEALTH } from "@/features/cluster/states";
import { useOutdated } from "@/features/live/useOutdated";
import { countOf } from "@/format/numbers";
import classes from "./Problems.module.css";
import { rankProblems } from "./ranking";

/** A wide outage must not push the queues off the screen. */
const SHOWN_AT_FIRST = 6;

export function Problems({ clusters }: { clusters: ClusterSummary[] }): ReactNode {
  const [showAll, setShowAll] = useState(false);
  const outdated = useOutdated();
  const problems = rankProblems(clusters);
  const liveNodes = clusters.reduce((sum, cluster) => sum + cluster.nodesLive, 0);
  const toggle = problems.length > SHOWN_AT_FIRST && (
    <Button variant="subtle" size="compact-xs" onClick={() => setShowAll(!showAll)}>
      {showAll ? "Show the worst" : `Show all ${problems.length}`}
    </Button>
  );
  return (
    <Section title="Problems" action={toggle}>
      <Panel>
        {problems.length === 0 && (
          <div className={classes.problem}>
            <StatusIcon tone={outdated ? "unknown" : "ok"} size={16} />
            <p>
              <strong>Every broker {outdated ? "was answering at the last update" : "is answering"}.</strong>{" "}
              {countOf(liveNodes, "node")} live in {countOf(clusters.length, "cluster")}.
            </p>
          </div>
        )}
        {problems.slice(0, showAll ? undefined : SHOWN_AT_FIRST).map(({ cluster, item: problem }) => (
          <Link
            key={`${cluster.id} ${problem.nodeId} ${problem.summary}`}
            className={classes.problem}
            to="/clusters/$clusterId/topology"
            params={{ clusterId: cluster.id }}
            search={{ node: problem.nodeId ?? undefined }}
          >
            <StatusIcon {...HEALTH[problem.severity]} size={16} />
            <p>
              <strong>{problem.summary}</strong>
              {problem.fault && <small>{problem.fault.detail}</small>}
            </p>
            <span className={classes.cluster}>
              {cluster.name} <EnvironmentTag environment={cluster.environment} />
            </span>
            <ChevronRight size={14} />
          </Link>
        ))}
      </Panel>
    </Section>
  );
}
