import { Button, Group } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { leftoversQuery, removeLeftovers } from "@/api/captures";
import { explain } from "@/api/client";
import { serverNow } from "@/api/serverClock";
import { Ago } from "@/components/Ago";
import { Panel, PanelRow, Section } from "@/components/Page";
import { ChangeButton } from "@/features/changes/ChangeButton";
import { useCluster } from "@/features/cluster/clusterContext";
import { Allowed } from "@/features/permissions/Allowed";
import { countOf } from "@/format/numbers";
import classes from "./Captures.module.css";

/** Taps that belong to no capture. With none, it is one quiet line. */
export function LeftoverTaps(): ReactNode {
  const { id } = useCluster();
  const { data, error, dataUpdatedAt, isFetching, refetch } = useQuery(leftoversQuery(id));
  const silent = data?.nodes.filter(({ fault }) => fault).map(({ nodeName }) => nodeName) ?? [];
  const found = data?.items ?? [];
  const check = (
    <Group gap={8} justify={found.length > 0 ? undefined : "center"} fz="xs" className={classes.quiet}>
      <p>
        {error ? (
          `Could not look for leftover taps. ${explain(error).detail}`
        ) : !data ? (
          "Looking for leftover taps…"
        ) : (
          <>
            {found.length === 0 && `No leftover taps${data.complete ? "" : " on the nodes that answered"}. `}
            {silent.length > 0 && `No answer from ${silent.join(", ")}. `}
            Checked <Ago time={new Date(serverNow() - (Date.now() - dataUpdatedAt)).toISOString()} />.
          </>
        )}
      </p>
      <Button
        variant="subtle"
        size="compact-xs"
        fz="xs"
        h={24}
        loading={isFetching}
        onClick={() => refetch()}
      >
        Check again
      </Button>
    </Group>
  );
  if (found.length === 0) return check;
  return (
    <Section
      title="Leftover taps"
      description="This installation made them, and they belong to no capture, as after a restore from a backup."
      action={
        <Allowed to="captures.manage">
          <ChangeButton
            verb="Remove"
            subject="the leftover taps"
            change={removeLeftovers(id)}
            onDone={() => refetch()}
          />
        </Allowed>
      }
    >
      <Panel>
        {found.map(({ node, nodeName, name, source, heldCount }) => (
          <PanelRow
            key={`${node} ${name}`}
            title={`${source ? `Copies ${source}` : "Copies nothing"} on ${nodeName}`}
            description={name}
          >
            Holds {countOf(heldCount, "message")}
          </PanelRow>
        ))}
      </Panel>
      {check}
    </Section>
  );
}
