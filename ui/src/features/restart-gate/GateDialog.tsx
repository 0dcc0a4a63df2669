import { Button, Group, Loader, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import { checkQuery } from "@/api/checks";
import { explain } from "@/api/client";
import { topologyQuery } from "@/api/clusters";
import type { CheckKind, Readiness } from "@/api/schema.gen";
import { Ago } from "@/components/Ago";
import { Dialog } from "@/components/Dialog";
import { DialogActions } from "@/components/DialogActions";
import { Remedy } from "@/components/Failure";
import { Notice } from "@/components/Notice";
import { Snippet } from "@/components/Snippet";
import { StatusOf } from "@/components/Status";
import { useCluster } from "@/features/cluster/clusterContext";
import { TargetCluster } from "@/features/cluster/TargetCluster";
import classes from "./Gate.module.css";
import { CONDITION_NAMES, CONDITION_STATES, checkCommand, obstaclesOf, verdictOf } from "./verdict";

function Verdict({ readiness }: { readiness: Readiness }): ReactNode {
  const { tone, label } = verdictOf(readiness);
  const conditions = readiness.conditions.toSorted(
    (a, b) => CONDITION_STATES[a.state].rank - CONDITION_STATES[b.state].rank,
  );
  return (
    <>
      <Notice tone={tone} title={label} announce>
        <p>{obstaclesOf(conditions) || readiness.summary}</p>
      </Notice>
      <ul className={classes.conditions} aria-label="Conditions">
        {conditions.map(({ name, state, summary }) => (
          <li key={name} data-state={state}>
            <b>{CONDITION_NAMES[name]}</b>
            <StatusOf look={CONDITION_STATES[state]} />
            <p>{summary}</p>
          </li>
        ))}
      </ul>
    </>
  );
}

interface GateDialogProps {
  kind: CheckKind;
  title: string;
  /** Of the broker or the node. */
  id: string;
  name: string;
  onClose(): void;
}

export function GateDialog({ kind, title, id, name, onClose }: GateDialogProps): ReactNode {
  const cluster = useCluster();
  const { data, error, isFetching, refetch } = useQuery(checkQuery(cluster.id, kind, id));
  const nodes = useQuery(topologyQuery(cluster.id)).data?.nodes ?? [];
  const peers = kind === "restart" ? nodes.flatMap(({ brokers }) => brokers) : nodes;
  const isNameShared = peers.filter((peer) => peer.name === name).length > 1;
  // An earlier "Safe" must not stand in for a check that is running or has failed.
  const readiness = isFetching || error ? undefined : data;
  return (
    <Dialog title={title} width={700} onClose={onClose}>
      <TargetCluster />
      <Stack gap={12}>
        {isFetching && (
          <Group role="status" gap={8} c="dimmed" mih={data ? 360 : 60} justify="center">
            <Loader size={14} /> Asking the brokers…
          </Group>
        )}
        {error && !isFetching && (
          <Notice tone="warning" title="Not known to be safe: the check could not be made" announce>
            <p>{explain(error).detail}</p>
            <Remedy fault={explain(error)} />
          </Notice>
        )}
        {readiness && <Verdict readiness={readiness} />}
        <Snippet
          label="The same for a script: it exits with 0 only if safe"
          text={checkCommand(kind, cluster.name, isNameShared ? id : name)}
        />
        <DialogActions>
          <span className={classes.checked}>
            {readiness && (
              <>
                Checked <Ago time={readiness.checkedAt} />
              </>
            )}
          </span>
          <Button leftSection={<RefreshCw size={14} />} onClick={() => isFetching || refetch()}>
            Check again
          </Button>
          <Button variant="filled" onClick={onClose}>
            Done
          </Button>
        </DialogActions>
      </Stack>
    </Dialog>
  );
}
