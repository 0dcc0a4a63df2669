import type { ReactNode } from "react";
import type { Capture, TapLoss } from "@/api/schema.gen";
import { Figure } from "@/components/Figures";
import { Status } from "@/components/Status";
import { CAPTURE_STATES, describeLoss } from "./wording";

export function CaptureStatus({ capture: { state } }: { capture: Capture }): ReactNode {
  return <Status tone={CAPTURE_STATES[state].tone}>{CAPTURE_STATES[state].label}</Status>;
}

export function Lost({ lost }: { lost: TapLoss }): ReactNode {
  const loss = describeLoss(lost);
  return loss ? <Status tone="warning">{loss}</Status> : <Figure value={0} />;
}
