import { Button } from "@mantine/core";
import { useInfiniteQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { ListChecks } from "lucide-react";
import type { ReactNode } from "react";
import { runPagesQuery } from "@/api/runs";
import type { Run } from "@/api/schema.gen";
import { Ago } from "@/components/Ago";
import { Blank } from "@/components/Blank";
import { Loaded } from "@/components/Loaded";
import { Page, Section } from "@/components/Page";
import { type Heading, RowTitle, SimpleTable } from "@/components/SimpleTable";
import { useCluster } from "@/features/cluster/clusterContext";
import { useTitle } from "@/features/shell/useTitle";
import { RunBar } from "./RunBar";
import { RunStatus } from "./RunProgress";
import classes from "./Runs.module.css";
import { runLocation } from "./runView";
import { useNoticeableRuns } from "./useNoticeableRuns";
import { runTitle } from "./wording";

const HEADINGS: Heading[] = [
  { label: "Run" },
  { label: "State", kind: "text" },
  { label: "Progress", kind: "text", wide: true },
  { label: "By", kind: "text", wide: true },
  { label: "Started", wide: true },
];

function RunTable({ title, runs }: { title: string; runs: Run[] }): ReactNode {
  const clusterId = useCluster().id;
  if (runs.length === 0) return null;
  return (
    <Section title={title}>
      <div className={classes.table}>
        <SimpleTable label={title} headings={HEADINGS}>
          {runs.map((run) => (
            <tr key={run.id}>
              <th scope="row">
                <RowTitle>
                  <Link {...runLocation(clusterId, run.id)}>{runTitle(run)}</Link>
                  <small className={classes.line}>{run.summary}</small>
                  <small data-narrow>
                    <span>{run.createdBy}</span>
                    <Ago time={run.createdAt} />
                  </small>
                </RowTitle>
              </th>
              <td data-kind="text">
                <RunStatus run={run} />
              </td>
              <td data-wide>
                <RunBar run={run} />
              </td>
              <td data-kind="text" data-wide data-quiet>
                {run.createdBy}
              </td>
              <td data-wide data-quiet>
                <Ago time={run.createdAt} />
              </td>
            </tr>
          ))}
        </SimpleTable>
      </div>
    </Section>
  );
}

export function RunsScreen(): ReactNode {
  const cluster = useCluster();
  useTitle("Runs", cluster.name);
  const query = useInfiniteQuery(runPagesQuery(cluster.id));
  const current = useNoticeableRuns();
  return (
    <Loaded query={query} subject="the runs">
      {({ pages }) => {
        const earlier = pages
          .flatMap(({ items }) => items)
          .filter((run) => !current.some(({ id }) => id === run.id));
        if (current.length + earlier.length === 0) {
          return (
            <Blank icon={ListChecks} title="No runs yet">
              Replays, paced moves, purges to the trash and changes to many queues are carried out as runs,
              which you can follow, pause and stop here.
            </Blank>
          );
        }
        return (
          <Page>
            <RunTable title="Open or just halted" runs={current} />
            <RunTable title="Earlier" runs={earlier} />
            {query.hasNextPage && (
              <Button mx="auto" loading={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
                Show older runs
              </Button>
            )}
          </Page>
        );
      }}
    </Loaded>
  );
}
