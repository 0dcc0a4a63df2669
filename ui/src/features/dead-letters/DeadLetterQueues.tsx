import { Button } from "@mantine/core";
import { CircleCheck, CircleHelp, CloudOff, MailX, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import type { DeadLetters } from "@/api/schema.gen";
import { Blank } from "@/components/Blank";
import { Section } from "@/components/Page";
import { useFirstFew } from "@/components/useFirstFew";
import { useCluster } from "@/features/cluster/clusterContext";
import { countAnswered } from "@/features/live-list/NodeReads";
import { QueueLink } from "@/features/queues/QueueLink";
import classes from "./DeadLetters.module.css";
import { type DeadLetterView, search } from "./deadLetterView";
import { QueueCard } from "./QueueCard";
import type { DeadLetterRequest } from "./requests";

interface NothingProps {
  letters: DeadLetters;
  view: DeadLetterView;
  onChange(change: DeadLetterView): void;
}

/** There are many reasons for showing no dead letters, and only one of them is good news. */
function Nothing({ letters, view, onChange }: NothingProps): ReactNode {
  const { items, nodes, complete } = letters;
  if (countAnswered(nodes) === 0) {
    return (
      <Blank icon={CloudOff} tone="critical" title="The dead letters cannot be read">
        Only the brokers' address settings say which queues hold them, and no node gave those.
      </Blank>
    );
  }
  if (items.some(({ messageCount }) => messageCount > 0)) {
    const action = <Button onClick={() => onChange({ q: undefined })}>Show all</Button>;
    return (
      <Blank icon={SearchX} title="No dead letters match" action={action}>
        Search looks for the exact text in the names of dead-letter queues and of original queues.
      </Blank>
    );
  }
  if (!complete) {
    return (
      <Blank icon={CircleHelp} tone="warning" title="There may be dead letters">
        None were found in what could be read, but not every node was read in full.
      </Blank>
    );
  }
  if (items.length > 0) {
    return (
      <Blank icon={CircleCheck} tone="ok" title={view.queue ? `${view.queue} is empty` : "No dead letters"}>
        {!view.queue && "Every dead-letter queue is empty, on every node."}
      </Blank>
    );
  }
  return view.queue ? (
    <Blank icon={SearchX} title="There is no such dead-letter queue">
      No node has “{view.queue}” on a dead-letter address. It may have been deleted once it was empty.
    </Blank>
  ) : (
    <Blank icon={MailX} title="No dead-letter queues">
      No dead-letter address in the brokers' settings has a queue. Unless the brokers create one when it is
      needed, a message that runs out of delivery attempts is dropped.
    </Blank>
  );
}

interface DeadLetterQueuesProps extends NothingProps {
  onRequest(request: DeadLetterRequest): void;
}

export function DeadLetterQueues({ letters, view, onChange, onRequest }: DeadLetterQueuesProps): ReactNode {
  const clusterId = useCluster().id;
  const matches = search(letters.items, view.q);
  const [filled, moreFilled] = useFirstFew(
    matches.filter(({ queue }) => queue.messageCount > 0),
    20,
  );
  const [empty, moreEmpty] = useFirstFew(
    matches.filter(({ queue }) => queue.messageCount === 0),
    30,
  );
  return (
    <>
      {filled.length === 0 && <Nothing letters={letters} view={view} onChange={onChange} />}
      {filled.map(({ queue, groups }) => (
        <QueueCard
          key={queue.name}
          queue={queue}
          groups={groups}
          partial={!letters.complete}
          onScanDeeper={view.queue ? undefined : () => onChange({ queue: queue.name })}
          onRequest={onRequest}
        />
      ))}
      {moreFilled}
      {empty.length > 0 && !view.queue && (
        <Section title={letters.complete ? "Empty dead-letter queues" : "Empty on the nodes that answered"}>
          <ul className={classes.empties}>
            {empty.map(({ queue }) => (
              <li key={queue.name}>
                <QueueLink clusterId={clusterId} queue={queue} />
              </li>
            ))}
            {moreEmpty && <li>{moreEmpty}</li>}
          </ul>
        </Section>
      )}
    </>
  );
}
