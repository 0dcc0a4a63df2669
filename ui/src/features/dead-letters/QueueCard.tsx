import { Button } from "@mantine/core";
import { Eraser, FolderInput, StepForward } from "lucide-react";
import { type ReactNode, useId } from "react";
import type { DeadLetterGroup, DeadLetterQueue } from "@/api/schema.gen";
import { Figure } from "@/components/Figures";
import { MoreMenu } from "@/components/MoreMenu";
import { Panel, PanelFooter } from "@/components/Page";
import { useCluster } from "@/features/cluster/clusterContext";
import { MessagesLink, messagesLocation } from "@/features/messages/MessagesLink";
import { Allowed } from "@/features/permissions/Allowed";
import { QueueLink } from "@/features/queues/QueueLink";
import { LinkButton } from "@/features/shell/LinkButton";
import { countOf } from "@/format/numbers";
import classes from "./DeadLetters.module.css";
import { describeUngrouped, ungroupedCount } from "./deadLetterView";
import { GroupTable } from "./GroupTable";
import { homesOf } from "./groupOrigin";
import { type DeadLetterRequest, queueRequest } from "./requests";

interface QueueCardProps {
  queue: DeadLetterQueue;
  /** Those of its groups that match the search. */
  groups: DeadLetterGroup[];
  /** Some node could not be read. */
  partial: boolean;
  /** Absent once the whole scan budget goes to this queue. */
  onScanDeeper?(): void;
  onRequest(request: DeadLetterRequest): void;
}

/** One dead-letter queue: how deep it is on each node, and where its messages came from. */
export function QueueCard({ queue, groups, partial, onScanDeeper, onRequest }: QueueCardProps): ReactNode {
  const clusterId = useCluster().id;
  const headingId = useId();
  const { name } = queue;
  const isWhole = ungroupedCount(queue) === 0;
  const hasNoHome = isWhole && queue.groups.every((group) => homesOf(group).length === 0);
  const actions = [
    { label: "Move all", icon: FolderInput, run: () => onRequest(queueRequest(name, "move")) },
    { label: "Purge", icon: Eraser, destructive: true, run: () => onRequest(queueRequest(name, "purge")) },
  ];
  return (
    <section aria-labelledby={headingId}>
      <Panel>
        <div className={classes.head}>
          <div className={classes.identity}>
            <h2 id={headingId}>
              <QueueLink clusterId={clusterId} queue={queue} />
            </h2>
            <ul className={classes.depths} aria-label="Depth">
              <li className={classes.total}>
                <Figure
                  value={queue.messageCount}
                  partial={partial}
                  format={(count) => countOf(count, "message")}
                />
              </li>
              {queue.nodes.map(({ node, nodeName, messageCount }) => (
                <li key={node}>
                  <MessagesLink clusterId={clusterId} queue={queue} node={node}>
                    {nodeName} <Figure value={messageCount} />
                  </MessagesLink>
                </li>
              ))}
            </ul>
          </div>
          <div className={classes.actions}>
            <LinkButton {...messagesLocation(clusterId, queue)} aria-label={`Browse ${name}`}>
              Browse
            </LinkButton>
            <Allowed to="messages.change">
              <Button
                variant="filled"
                leftSection={<StepForward size={14} />}
                aria-label={`Replay all of ${name}`}
                disabled={hasNoHome}
                onClick={() => onRequest(queueRequest(name, "replay"))}
              >
                Replay all
              </Button>
              <Button
                aria-label={`Retry all of ${name}`}
                disabled={hasNoHome}
                onClick={() => onRequest(queueRequest(name, "retry"))}
              >
                Retry all
              </Button>
              <MoreMenu subject={name} actions={actions} />
            </Allowed>
          </div>
        </div>
        {groups.length > 0 && <GroupTable queue={queue} groups={groups} onRequest={onRequest} />}
        {groups.length < queue.groups.length && (
          <PanelFooter
            note={`The search hides ${countOf(queue.groups.length - groups.length, "group")}, which Replay all and Retry all would include.`}
          />
        )}
        {!isWhole && (
          <PanelFooter note={describeUngrouped(queue)}>
            {onScanDeeper && (
              <Button aria-label={`Scan deeper into ${name}`} onClick={onScanDeeper}>
                Scan deeper
              </Button>
            )}
          </PanelFooter>
        )}
      </Panel>
    </section>
  );
}
