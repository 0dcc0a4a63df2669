import { useQuery } from "@tanstack/react-query";
import { Link, useParams } from "@tanstack/react-router";
import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ChangeOutcome } from "@/api/schema.gen";
import { trashQuery } from "@/api/trash";
import { Blank } from "@/components/Blank";
import { Loaded } from "@/components/Loaded";
import { useCluster } from "@/features/cluster/clusterContext";
import { CLOSED, readMessageView } from "@/features/messages/messageView";
import { describeQueues, listQueues } from "@/features/runs/wording";
import { DetailHeader } from "@/features/shell/DetailHeader";
import { LinkButton } from "@/features/shell/LinkButton";
import { useTitle } from "@/features/shell/useTitle";
import { useView } from "@/routes/useView";
import { EntryActions, EntryState } from "./EntryParts";
import { ParkedMessages } from "./ParkedMessages";
import classes from "./Trash.module.css";
import { TrashDialog, type TrashRequest } from "./TrashDialog";
import { TRASH_PATH } from "./trashView";

export function TrashEntryScreen(): ReactNode {
  const cluster = useCluster();
  const { trashId } = useParams({ from: "/clusters/$clusterId/trash/$trashId" });
  const controls = useView(readMessageView);
  const query = useQuery(trashQuery(cluster.id));
  const entry = query.data?.items.find(({ id }) => id === trashId);
  const [request, setRequest] = useState<TrashRequest>();
  useTitle(entry ? `Trash of ${describeQueues(entry.queues)}` : "Trash", cluster.name);
  const list = { to: TRASH_PATH, params: { clusterId: cluster.id }, activeOptions: { exact: true } } as const;

  function finish(outcome?: ChangeOutcome): void {
    if (outcome) void controls.onChange({ ...CLOSED, tick: undefined });
    setRequest(undefined);
  }

  return (
    <>
      <Loaded query={query} subject="the trash">
        {() =>
          entry ? (
            <>
              <DetailHeader
                parent={<Link {...list}>Trash</Link>}
                name={listQueues(entry.queues)}
                marks={<EntryState entry={entry} />}
              >
                <div className={classes.actions}>
                  <EntryActions entry={entry} onRequest={setRequest} />
                </div>
              </DetailHeader>
              <ParkedMessages entry={entry} {...controls} onRequest={setRequest} />
            </>
          ) : (
            <Blank
              icon={Trash2}
              title="This is no longer in the trash"
              action={<LinkButton {...list}>Show the trash</LinkButton>}
            >
              It was restored or emptied, or its time was up.
            </Blank>
          )
        }
      </Loaded>
      {request && <TrashDialog {...request} onClose={finish} />}
    </>
  );
}
