import { Group } from "@mantine/core";
import type { ReactNode } from "react";
import { Fact } from "@/components/Facts";
import { ListLink } from "./links";
import { CLIENT_LISTS } from "./listView";

/** A connection's id, and a link to its part of each list. */
export function ConnectionFacts(view: { connectionId: string; node: string }): ReactNode {
  return (
    <>
      <Fact label="Connection">
        <ListLink list="connections" view={view}>
          {view.connectionId}
        </ListLink>
      </Fact>
      <Fact label="On this connection">
        <Group gap="0 12px" justify="end">
          {CLIENT_LISTS.slice(1).map(({ list, label }) => (
            <ListLink key={list} list={list} view={view}>
              {label}
            </ListLink>
          ))}
        </Group>
      </Fact>
    </>
  );
}
