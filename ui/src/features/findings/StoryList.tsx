import { Button, UnstyledButton } from "@mantine/core";
import { ChevronDown, Layers } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Finding } from "@/api/schema.gen";
import { Panel, PanelFooter } from "@/components/Page";
import { useFirstFew } from "@/components/useFirstFew";
import { useCluster } from "@/features/cluster/clusterContext";
import { queueLocation } from "@/features/queues/QueueLink";
import { LinkButton } from "@/features/shell/LinkButton";
import { formatCount } from "@/format/numbers";
import { useView } from "@/routes/useView";
import { FindingDetails } from "./FindingDetails";
import classes from "./Findings.module.css";
import { FoldHeadline } from "./FoldHeadline";
import { readFindingView } from "./findingView";
import { type Fold, foldStories } from "./folds";
import { Headline } from "./Headline";
import { type Story, shelfOf, tells } from "./stories";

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

function StoryItem({ story: { finding, parts }, ...opening }: Opening & { story: Story }): ReactNode {
  return (
    <li>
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
  );
}

function FoldItem({ fold: { key, stories } }: { fold: Fold }): ReactNode {
  const { view, onChange } = useView(readFindingView);
  const [first, more] = useFirstFew(stories, STEP);
  const opened = stories.find((story) => tells(story, view.open));
  const others = view.unfolded?.filter((each) => each !== key) ?? [];
  const isSpread = opened !== undefined || view.unfolded?.includes(key) === true;
  const shown = opened && !first.includes(opened) ? [...first, opened] : first;
  const toggle = () =>
    onChange(
      isSpread ? { unfolded: others, open: opened ? undefined : view.open } : { unfolded: [...others, key] },
    );
  // Pinned, so that closing a finding that a link opened does not fold the rest away.
  const onOpen = (open: string | undefined) =>
    onChange({ view: shelfOf(stories[0]), unfolded: [...others, key], open });
  return (
    <li>
      <UnstyledButton className={classes.toggle} aria-expanded={isSpread} onClick={toggle}>
        <FoldHeadline stories={stories} />
      </UnstyledButton>
      {isSpread && (
        <ul className={classes.parts} data-fold>
          {shown.map((story) => (
            <StoryItem key={story.finding.id} story={story} open={view.open} onOpen={onOpen} />
          ))}
          {more && <li>{more}</li>}
        </ul>
      )}
    </li>
  );
}

interface StoryListProps extends Opening {
  stories: Story[];
  /** Lists every one, as for the matches of a search. */
  flat: boolean;
}

/** Findings that open one at a time, each above its parts. Many of one kind are folded into a line. */
export function StoryList({ stories, flat, ...opening }: StoryListProps): ReactNode {
  const [limit, setLimit] = useState(STEP);
  const folds = foldStories(stories, flat ? Infinity : undefined);
  const shown = folds.filter(
    (fold, index) => index < limit || fold.stories.some((story) => tells(story, opening.open)),
  );
  const shownCount = shown.reduce((sum, fold) => sum + fold.stories.length, 0);
  return (
    <Panel>
      <ul className={classes.stories}>
        {shown.map((fold) =>
          fold.stories.length > 1 ? (
            <FoldItem key={fold.key} fold={fold} />
          ) : (
            <StoryItem key={fold.key} story={fold.stories[0]} {...opening} />
          ),
        )}
      </ul>
      {shownCount < stories.length && (
        <PanelFooter note={`${formatCount(shownCount)} of ${formatCount(stories.length)}`}>
          <Button onClick={() => setLimit(limit + STEP)}>Show more</Button>
        </PanelFooter>
      )}
    </Panel>
  );
}
