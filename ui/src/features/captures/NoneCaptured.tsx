import { Inbox, Radio } from "lucide-react";
import type { ReactNode } from "react";
import type { Capture } from "@/api/schema.gen";
import { Blank } from "@/components/Blank";
import { isRunning } from "./wording";

export function NoneCaptured({ capture, address }: { capture: Capture; address?: string }): ReactNode {
  const { state, capturedCount, storedCount, nodes } = capture;
  if (address)
    return (
      <Blank icon={Inbox} title="Nothing is stored for this address">
        Choose another, or any.
      </Blank>
    );
  if (capturedCount > 0 && storedCount === 0)
    return (
      <Blank icon={Inbox} title="Its messages are no longer stored">
        They have passed its retention time or its quota.
      </Blank>
    );
  if (!isRunning(state))
    return (
      <Blank icon={Inbox} title="Nothing was captured">
        See Taps for gaps, and for what a tap cannot see.
      </Blank>
    );
  if (state === "starting")
    return (
      <Blank icon={Radio} title="Installing the taps">
        This takes a few seconds.
      </Blank>
    );
  if (state === "degraded")
    return (
      <Blank icon={Radio} tone="warning" title="Messages may be being missed">
        See Taps for the cause.
      </Blank>
    );
  return (
    <Blank icon={Radio} title="Waiting for a message">
      {nodes.some(({ taps }) => taps.length > 0)
        ? "Whatever is sent from now on appears here within seconds."
        : "No address matches yet. One that appears is tapped."}
    </Blank>
  );
}
