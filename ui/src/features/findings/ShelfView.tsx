import { CircleCheck, CircleDashed, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Blank } from "@/components/Blank";
import { Section } from "@/components/Page";
import type { Shelf } from "./findingView";
import { type Opening, StoryList } from "./StoryList";
import { isInformation, mentions, type Story } from "./stories";

const WORDS: Record<Shelf, { title: string; description: string; none: string; ifNone: string }> = {
  incidents: {
    title: "Incidents",
    description: "What someone should act on now, worst first.",
    none: "No incidents",
    ifNone: "No node, producer or queue needs attention.",
  },
  risks: {
    title: "Set-up risks",
    description: "Nothing is wrong yet, but the set-up allows it. Fix each, or accept it with a reason.",
    none: "No open risks",
    ifNone: "Nothing in the brokers' set-up is known to lose or strand messages, beyond what was accepted.",
  },
  accepted: {
    title: "Accepted",
    description: "Still so, but someone gave a reason to live with it.",
    none: "Nothing accepted",
    ifNone: "A risk, a loss or a queue's finding that you accept is listed here for as long as it lasts.",
  },
};

interface ShelfViewProps extends Opening {
  shelf: Shelf;
  stories: Story[];
  q: string | undefined;
  /** Everything was checked, and lately. */
  isCertain: boolean;
}

function Nothing({ shelf, isCertain }: Pick<ShelfViewProps, "shelf" | "isCertain">): ReactNode {
  const { none, ifNone } = WORDS[shelf];
  if (isCertain || shelf === "accepted") {
    return (
      <Blank icon={CircleCheck} tone={shelf === "accepted" ? "idle" : "ok"} title={none}>
        {ifNone}
      </Blank>
    );
  }
  return (
    <Blank icon={CircleDashed} title={`${none} in what was checked`}>
      There may be some in what could not be.
    </Blank>
  );
}

export function ShelfView({ shelf, stories, q, isCertain, ...opening }: ShelfViewProps): ReactNode {
  const matches = stories.filter((story) => mentions(story, q));
  if (q && matches.length === 0) {
    return (
      <Blank icon={SearchX} title="No finding matches">
        Nothing in this view mentions “{q}”.
      </Blank>
    );
  }
  const notes = shelf === "incidents" ? matches.filter(isInformation) : [];
  const main = matches.filter((story) => !notes.includes(story));
  const { title, description } = WORDS[shelf];
  return (
    <>
      {main.length > 0 ? (
        <Section title={title} description={description}>
          <StoryList stories={main} flat={Boolean(q)} {...opening} />
        </Section>
      ) : (
        !q && <Nothing shelf={shelf} isCertain={isCertain} />
      )}
      {notes.length > 0 && (
        <Section title="For information" description="None of this counts as an incident.">
          <StoryList stories={notes} flat={Boolean(q)} {...opening} />
        </Section>
      )}
    </>
  );
}
