import { Button, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { Remedy } from "@/components/Failure";
import frame from "@/components/grid/GridScreen.module.css";
import { Notice } from "@/components/Notice";
import { countOf } from "@/format/numbers";
import type { EventFeed } from "./useEventFeed";

/** The nodes that are not heard, with each distinct cause once, and what the tail had to skip. */
export function EventNotices({ feed }: { feed: EventFeed }): ReactNode {
  const deaf = feed.status?.nodes.filter(({ fault }) => fault) ?? [];
  const causes = [...new Set(deaf.map(({ fault }) => fault?.detail))];
  if (causes.length === 0 && feed.skipped === 0) return null;
  return (
    <Stack gap={8} className={frame.cause} tabIndex={0}>
      {causes.map((cause) => {
        const nodes = deaf.filter(({ fault }) => fault?.detail === cause);
        const names = nodes.map(({ nodeName }) => nodeName).join(", ");
        return (
          <Notice key={cause} tone="warning" title={`Events from ${names} are being missed`}>
            <p>{cause}</p>
            <Remedy fault={nodes[0]?.fault ?? {}} />
          </Notice>
        );
      })}
      {feed.skipped > 0 && (
        <Notice
          tone="info"
          title={`The live tail skipped ${countOf(feed.skipped, "event")}, so the list was read again`}
          action={<Button onClick={feed.dismissSkipped}>Dismiss</Button>}
        >
          <p>They were stored, and load as you scroll.</p>
        </Notice>
      )}
    </Stack>
  );
}
