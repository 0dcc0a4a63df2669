import type { ReactNode } from "react";
import type { Capture, TapLoss } from "@/api/schema.gen";
import { Figure } from "@/components/Figures";
import { Status, StatusOf } from "@/components/Status";
import { CAPTURE_STATES, describeLoss } from "./wording";

export function CaptureStatus({ capture: { state } }: { capture: Capture }): ReactNode {
  return <StatusOf look={CAPTURE_STATES[state]} />;
}

export function Lost({ lost }: { lost: TapLoss }): ReactNode {
  const loss = describeLoss(lost);
  return loss ? <Status tone="warning">{loss}</Status> : <Figure value={0} />;
}
