import { Button, UnstyledButton } from "@mantine/core";
import { ChevronDown, Layers } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Finding } from "@/api/schema.gen";
import { Panel, PanelFooter } from "@/components/Page";
import { useCluster } from "@/features/cluster/clusterContext";
import { queueLocation } from "@/features/queues/QueueLink";
import { LinkButton } from "@/features/shell/LinkButton";
import { formatCount } from "@/format/numbers";
import { FindingDetails } from "./FindingDetails";
import classes from "./Findings.module.css";
import { Headline } from "./Headline";
import { type Story, tells } from "./stories";

const STEP = 50;

export interface Opening {
  open: string | undefined;
  onOpen(id: string | undefined): void;
}

const reveal = (details: HTMLElement | null): void =>
  details?.parentElement?.scrollIntoView({ block: "nearest" });

function FindingRow({ finding, open, onOpen }: Opening & { finding: Finding }): ReactNode {
  const clusterId = useCluster().id;
  const isOpen = open === finding.id;
  return (
    <div className={classes.row}>
      <UnstyledButton
        className={classes.toggle}
        aria-expanded={isOpen}
        onClick={() => onOpen(isOpen ? undefined : finding.id)}
      >
        <Headline finding={finding}>
          <ChevronDown size={14} />
        </Headline>
      </UnstyledButton>
      {isOpen && (
        <div ref={reveal}>
          <FindingDetails finding={finding}>
            {finding.queue && (
              <LinkButton icon={Layers} {...queueLocation(clusterId, finding.queue)}>
                Open queue
              </LinkButton>
            )}
          </FindingDetails>
        </div>
      )}
    </div>
  );
}

/** Findings that open one at a time, each above its parts. */
export function StoryList({ stories, ...opening }: Opening & { stories: Story[] }): ReactNode {
  const [limit, setLimit] = useState(STEP);
  const shown = stories.filter((story, index) => index < limit || tells(story, opening.open));
  return (
    <Panel>
      <ul className={classes.stories}>
        {shown.map(({ finding, parts }) => (
          <li key={finding.id}>
            <FindingRow finding={finding} {...opening} />
            {parts.length > 0 && (
              <ul className={classes.parts} aria-label="Part of the same incident">
                {parts.map((part) => (
                  <li key={part.id}>
                    <FindingRow finding={part} {...opening} />
                  </li>
                ))}
              </ul>
            )}
          </li>
        ))}
      </ul>
      {shown.length < stories.length && (
        <PanelFooter note={`${formatCount(shown.length)} of ${formatCount(stories.length)}`}>
          <Button onClick={() => setLimit(limit + STEP)}>Show more</Button>
        </PanelFooter>
      )}
    </Panel>
  );
}
