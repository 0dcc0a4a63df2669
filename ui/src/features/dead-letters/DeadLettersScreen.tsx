import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { ArrowLeft } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { deadLettersQuery } from "@/api/deadLetters";
import frame from "@/components/grid/GridScreen.module.css";
import { SearchField } from "@/components/grid/SearchField";
import { Loaded } from "@/components/Loaded";
import { Page } from "@/components/Page";
import { MessageActionDialog } from "@/features/changes/MessageActionDialog";
import { useCluster } from "@/features/cluster/clusterContext";
import { ReadGaps, ReadLine } from "@/features/live-list/NodeReads";
import { ReadAgainButton } from "@/features/live-list/ReadAgainButton";
import { RunNotices } from "@/features/runs/RunNotices";
import { useTitle } from "@/features/shell/useTitle";
import { DeadLetterQueues } from "./DeadLetterQueues";
import classes from "./DeadLetters.module.css";
import type { DeadLetterView } from "./deadLetterView";
import type { DeadLetterRequest } from "./requests";

const ROUTE = "/clusters/$clusterId/dead-letters";

export function DeadLettersScreen(): ReactNode {
  const cluster = useCluster();
  useTitle("Dead letters", cluster.name);
  const view = useSearch({ from: ROUTE });
  const navigate = useNavigate({ from: ROUTE });
  const change = (next: DeadLetterView, replace = false) =>
    navigate({ search: (old: DeadLetterView) => ({ ...old, ...next }), replace });
  const query = useQuery(deadLettersQuery(cluster.id, view.queue));
  const list = useRef<HTMLDivElement>(null);
  // Held here, since a change removes the row that asked for it while its result must stay on screen.
  const [request, setRequest] = useState<DeadLetterRequest>();

  return (
    <>
      <div className={frame.toolbar}>
        <SearchField
          label="Search dead letters"
          placeholder="Search by queue"
          value={view.q}
          onChange={(q) => change({ q }, true)}
          onLeaveDown={() => list.current?.querySelector("a")?.focus()}
        />
        <div className={frame.actions}>
          {view.queue && (
            <Button leftSection={<ArrowLeft size={14} />} onClick={() => change({ queue: undefined })}>
              All dead-letter queues
            </Button>
          )}
          <ReadAgainButton busy={query.isRefetching} onClick={query.refetch} />
        </div>
      </div>
      <Loaded query={query} subject="the dead letters">
        {(letters) => (
          <>
            <Page>
              <div ref={list} className={classes.list}>
                <ReadGaps nodes={letters.nodes} plural="dead letters" />
                <RunNotices queues={letters.items.map(({ name }) => name)} />
                <DeadLetterQueues letters={letters} view={view} onChange={change} onRequest={setRequest} />
              </div>
            </Page>
            <div className={frame.footer}>
              <ReadLine {...letters} />
            </div>
          </>
        )}
      </Loaded>
      {request && (
        <MessageActionDialog clusterId={cluster.id} {...request} onClose={() => setRequest(undefined)} />
      )}
    </>
  );
}
