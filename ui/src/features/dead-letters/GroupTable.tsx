import { Button } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { FolderInput, Layers, List, RotateCcw, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { DeadLetterGroup, DeadLetterQueue } from "@/api/schema.gen";
import type { MenuAction } from "@/components/ActionMenu";
import { Ago } from "@/components/Ago";
import { Depth, Figure } from "@/components/Figures";
import { MoreMenu } from "@/components/MoreMenu";
import { type Heading, RowTitle, SimpleTable } from "@/components/SimpleTable";
import { useFirstFew } from "@/components/useFirstFew";
import { useCluster } from "@/features/cluster/clusterContext";
import { MessagesLink, messagesLocation } from "@/features/messages/MessagesLink";
import { useMay } from "@/features/permissions/usePermissions";
import classes from "./DeadLetters.module.css";
import { homesOf, nameGroup, noteOn } from "./groupOrigin";
import { type DeadLetterRequest, describeGroup, groupRequest } from "./requests";

const HEADINGS: Heading[] = [
  { label: "Original queue" },
  { label: "Messages", kind: "bar" },
  { label: "Oldest sent", wide: true },
  { label: "Newest sent", wide: true },
  { label: "Actions" },
];

const sent = (time: string | null | undefined): ReactNode =>
  time ? <Ago time={time} /> : <Figure value={null} />;

interface GroupProps {
  queue: DeadLetterQueue;
  onRequest(request: DeadLetterRequest): void;
}

function GroupRow({ queue, group, onRequest }: GroupProps & { group: DeadLetterGroup }): ReactNode {
  const clusterId = useCluster().id;
  const navigate = useNavigate();
  const mayChange = useMay()("messages.change");
  const { filter } = group;
  const homes = homesOf(group);
  const note = noteOn(group);
  const request = (action: DeadLetterRequest["action"]) => () =>
    onRequest(groupRequest(queue.name, action, group));
  const findOrigin = homes.length === 1 && {
    label: "Find the original queue",
    icon: Layers,
    run: () =>
      navigate({ to: "/clusters/$clusterId/queues", params: { clusterId }, search: { q: homes[0] } }),
  };
  const canReturn = mayChange && homes.length > 0;
  const changes: MenuAction[] = [
    // A phone has no room for its button.
    ...(canReturn ? [{ label: "Retry at once", icon: RotateCcw, run: request("retry") }] : []),
    { label: "Move", icon: FolderInput, run: request("move") },
    { label: "Delete", icon: Trash2, destructive: true, run: request("delete") },
  ];
  const actions: MenuAction[] = [
    { label: "Browse", icon: List, run: () => navigate(messagesLocation(clusterId, queue, { filter })) },
    ...(findOrigin ? [findOrigin] : []),
    ...(mayChange ? changes : []),
  ];
  return (
    <tr>
      <th scope="row">
        <RowTitle>
          <MessagesLink clusterId={clusterId} queue={queue} filter={filter}>
            {nameGroup(group) || <i className={classes.unnamed}>No origin recorded</i>}
          </MessagesLink>
          {note && <small>{note}</small>}
          <small data-narrow>
            <span>oldest {sent(group.oldestSentAt)}</span>
            <span>newest {sent(group.newestSentAt)}</span>
          </small>
        </RowTitle>
      </th>
      <td>
        <Depth
          total={group.messageCount}
          staleCount={0}
          stale={false}
          scale={queue.groups[0]?.messageCount}
        />
      </td>
      <td data-wide data-quiet>
        {sent(group.oldestSentAt)}
      </td>
      <td data-wide data-quiet>
        {sent(group.newestSentAt)}
      </td>
      <td>
        <div className={classes.actions}>
          {canReturn && (
            <>
              <Button aria-label={`Replay ${describeGroup(group)}`} onClick={request("replay")}>
                Replay
              </Button>
              <Button
                variant="subtle"
                visibleFrom="sm"
                aria-label={`Retry ${describeGroup(group)}`}
                onClick={request("retry")}
              >
                Retry
              </Button>
            </>
          )}
          <MoreMenu subject={describeGroup(group)} actions={actions} />
        </div>
      </td>
    </tr>
  );
}

export function GroupTable({ groups, ...props }: GroupProps & { groups: DeadLetterGroup[] }): ReactNode {
  const [shown, more] = useFirstFew(groups, 12);
  return (
    <div className={classes.groups}>
      <SimpleTable label={`${props.queue.name}, by original queue`} headings={HEADINGS}>
        {shown.map((group) => (
          <GroupRow key={group.filter} group={group} {...props} />
        ))}
      </SimpleTable>
      {more && <div className={classes.more}>{more}</div>}
    </div>
  );
}
