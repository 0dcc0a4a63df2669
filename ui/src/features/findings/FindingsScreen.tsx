import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useRef } from "react";
import { findingsQuery } from "@/api/findings";
import grid from "@/components/grid/GridScreen.module.css";
import { SearchField } from "@/components/grid/SearchField";
import { Loaded } from "@/components/Loaded";
import { Notice } from "@/components/Notice";
import { Page } from "@/components/Page";
import { Segments } from "@/components/Segments";
import { useCluster } from "@/features/cluster/clusterContext";
import { useOutdated } from "@/features/live/useOutdated";
import { useTitle } from "@/features/shell/useTitle";
import { formatCount } from "@/format/numbers";
import { useView } from "@/routes/useView";
import { Checked, Unchecked } from "./Checked";
import { FindingDialogs } from "./FindingDialogs";
import classes from "./Findings.module.css";
import { readFindingView, SHELVES, type Shelf } from "./findingView";
import { gapsOf } from "./gaps";
import { Ledger } from "./Ledger";
import { LossCount } from "./LossCount";
import { ShelfView } from "./ShelfView";
import { isInformation, shelfOf, tells, toStories } from "./stories";

const LABELS: Record<Shelf, string> = { incidents: "Incidents", risks: "Risks", accepted: "Accepted" };
const LOSSES = (
  <>
    Lost <span className={classes.wideOnly}>messages</span> <LossCount />
  </>
);

export function FindingsScreen(): ReactNode {
  const cluster = useCluster();
  useTitle("Findings", cluster.name);
  const { view, onChange } = useView(readFindingView);
  const findings = useQuery(findingsQuery(cluster.id));
  const outdated = useOutdated();
  const screen = useRef<HTMLDivElement>(null);

  const stories = toStories(findings.data?.items ?? []);
  const on = (shelf: Shelf) => stories.filter((story) => shelfOf(story) === shelf);
  const opened = stories.find((story) => tells(story, view.open));
  const shown = view.view ?? (opened ? shelfOf(opened) : "incidents");
  const gaps = findings.data ? gapsOf(findings.data) : [];
  const isCertain = findings.data !== undefined && gaps.length === 0 && !outdated;
  // The view is pinned, so that accepting the finding does not carry the reader off after it.
  const open = (id: string | undefined) => onChange({ view: shown, open: id });

  const option = (shelf: Shelf) => {
    const count = on(shelf).filter((story) => shelf === "accepted" || !isInformation(story)).length;
    const label = (
      <>
        {LABELS[shelf]} {count > 0 && <data value={count}>{formatCount(count)}</data>}
      </>
    );
    return [shelf, label] as const;
  };

  return (
    <FindingDialogs>
      <div className={classes.screen} ref={screen}>
        <div className={grid.toolbar}>
          <Segments
            label="View"
            className={classes.views}
            options={[...SHELVES.map(option), ["losses", LOSSES] as const]}
            value={shown}
            onChange={(next) => onChange({ view: next, open: undefined, kind: undefined })}
          />
          {shown !== "losses" && (
            <SearchField
              label="Search findings"
              placeholder="Search by queue, node or word"
              value={view.q}
              onChange={(q) => onChange({ q })}
              onLeaveDown={() => screen.current?.querySelector<HTMLElement>("[aria-expanded]")?.focus()}
            />
          )}
        </div>
        <Page key={shown}>
          <Unchecked gaps={gaps} />
          {shown === "losses" ? (
            <Ledger view={view} onChange={onChange} isCertain={isCertain} />
          ) : (
            <Loaded query={findings} subject="the findings">
              {({ diagnosis }) => (
                <>
                  {view.open && !opened && diagnosis && (
                    <Notice
                      tone="info"
                      title="The finding that was open has ended."
                      action={<Button onClick={() => open(undefined)}>Dismiss</Button>}
                    />
                  )}
                  <ShelfView
                    shelf={shown}
                    stories={on(shown)}
                    q={view.q}
                    isCertain={isCertain}
                    open={view.open}
                    onOpen={open}
                  />
                </>
              )}
            </Loaded>
          )}
        </Page>
        {findings.data && <Checked {...findings.data} />}
      </div>
    </FindingDialogs>
  );
}
