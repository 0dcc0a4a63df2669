import { Button, Stack } from "@mantine/core";
import { useQueries } from "@tanstack/react-query";
import { Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import type { BrokerChange } from "@/api/brokerChange";
import { runQuery } from "@/api/runs";
import type { NodeResult, Run } from "@/api/schema.gen";
import { DialogActions } from "@/components/DialogActions";
import { ErrorNotice } from "@/components/Failure";
import { Panel } from "@/components/Page";
import { NodeResults } from "@/features/changes/NodeResults";
import { useCluster } from "@/features/cluster/clusterContext";
import { LinkButton } from "@/features/shell/LinkButton";
import { undoOf } from "@/features/trash/restoring";
import { RunProgress } from "./RunProgress";
import { RUNS_PATH, runLocation } from "./runView";

interface StartedRunsProps {
  started: Run[];
  /** The nodes on which none was started, or none is known to be. */
  faulty: NodeResult[];
  onUndo(change: BrokerChange): void;
  onClose(): void;
}

/** Follows what a dialog has just started. */
export function StartedRuns({ started, faulty, onUndo, onClose }: StartedRunsProps): ReactNode {
  const clusterId = useCluster().id;
  const reads = useQueries({ queries: started.map(({ id }) => runQuery(clusterId, id)) });
  const runs = started.map((run, index) => reads[index]?.data ?? run);
  const haveEnded = runs.every(({ endedAt }) => endedAt);
  const undo = haveEnded && undoOf(clusterId, runs);
  const [only] = runs.length === 1 ? runs : [];
  return (
    <Stack gap={12}>
      {runs.map((run) => (
        <RunProgress key={run.id} run={run} />
      ))}
      {faulty.length > 0 && (
        <Panel>
          <NodeResults nodes={faulty} counted={false} />
        </Panel>
      )}
      <ErrorNotice error={reads.find(({ error }) => error)?.error ?? null} />
      {!haveEnded && <p>It goes on if you close this. Pause or stop it on its page.</p>}
      <DialogActions>
        {undo && (
          <Button mr="auto" leftSection={<Undo2 size={14} />} onClick={() => onUndo(undo)}>
            Undo
          </Button>
        )}
        {only ? (
          <LinkButton {...runLocation(clusterId, only.id)} onClick={onClose}>
            Open the run
          </LinkButton>
        ) : (
          <LinkButton to={RUNS_PATH} params={{ clusterId }} onClick={onClose}>
            Open the runs
          </LinkButton>
        )}
        <Button variant="filled" onClick={onClose} autoFocus>
          {haveEnded ? "Done" : "Close"}
        </Button>
      </DialogActions>
    </Stack>
  );
}
