import { Loader } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useId } from "react";
import { rulePreviewQuery } from "@/api/alerts";
import type { ClusterMatches } from "@/api/schema.gen";
import { ErrorNotice } from "@/components/Failure";
import { StatusIcon } from "@/components/Status";
import { SEVERITIES } from "@/features/findings/Headline";
import { countOf, formatCount } from "@/format/numbers";
import classes from "./Rules.module.css";
import { definitionOf, gapIn, type RuleDraft } from "./ruleDraft";

const TYPING_PAUSE_MS = 300;

function verdict(clusters: ClusterMatches[]): string {
  if (clusters.length === 0) return "No cluster is in its scope.";
  const count = clusters.reduce((sum, { matchCount }) => sum + matchCount, 0);
  const where = `in ${countOf(clusters.length, "cluster")}`;
  const isPartial = clusters.some(({ missingData }) => missingData);
  if (count === 0) return `No match ${where}${isPartial ? ", as far as is known" : ""}.`;
  return `${isPartial ? "At least " : ""}${formatCount(count)} ${count === 1 ? "match" : "matches"} ${where}.`;
}

function InCluster({ clusterName, matches, matchCount, missingData }: ClusterMatches): ReactNode {
  if (matchCount === 0 && !missingData) return null;
  return (
    <div>
      <h4>{clusterName}</h4>
      <ul>
        {missingData && (
          <li>
            <StatusIcon tone="unknown" />
            Missing data. {missingData}
          </li>
        )}
        {matches.map(({ subject, severity, summary }) => (
          <li key={subject.key}>
            <StatusIcon tone={severity} label={SEVERITIES[severity]} />
            {summary}
          </li>
        ))}
      </ul>
      {matchCount > matches.length && <p>And {formatCount(matchCount - matches.length)} more.</p>}
    </div>
  );
}

/** What the rule would match now, kept in step with the form. */
export function RuleMatches({ draft }: { draft: RuleDraft }): ReactNode {
  const gap = gapIn(draft);
  const { condition, scope, queues, severity } = definitionOf(draft);
  // Only what decides a match, so that typing a name asks nothing.
  const typed = gap ? "" : JSON.stringify({ name: "Preview", condition, scope, queues, severity });
  const [asked] = useDebouncedValue(typed, TYPING_PAUSE_MS);
  const query = useQuery({
    ...rulePreviewQuery(asked),
    enabled: asked !== "",
    placeholderData: keepPreviousData,
  });
  const isBehind = !gap && (typed !== asked || query.isPlaceholderData || query.isPending);
  const clusters = gap || query.error ? undefined : query.data?.clusters;
  const headingId = useId();
  return (
    <section className={classes.matches} aria-labelledby={headingId} aria-busy={isBehind}>
      <h3 id={headingId}>Matches now {isBehind && <Loader size={12} />}</h3>
      <p role="status">{gap ?? (clusters && verdict(clusters))}</p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
      <div className={classes.found} tabIndex={0}>
        {!gap && <ErrorNotice error={query.error} />}
        {clusters?.map((cluster) => (
          <InCluster key={cluster.clusterId} {...cluster} />
        ))}
      </div>
    </section>
  );
}
