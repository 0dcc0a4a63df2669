import type { ReactNode } from "react";
import type { Expectation, TracedFlow, TraceState } from "@/api/schema.gen";
import { Status, StatusOf, Tag } from "@/components/Status";
import { CaptureStatus } from "@/features/captures/CaptureMarks";
import { OUTCOMES } from "./wording";

export function ExpectationStatus({
  expectation: { capture, obstacles },
}: {
  expectation: Expectation;
}): ReactNode {
  if (!capture) return <Status tone="idle">Without taps</Status>;
  return capture.state === "running" && obstacles.length > 0 ? (
    <Status tone="warning">Partly visible</Status>
  ) : (
    <CaptureStatus capture={capture} />
  );
}

export function Outcome({ state }: { state: TraceState }): ReactNode {
  return <StatusOf look={OUTCOMES[state]} />;
}

/** What qualifies a verdict. */
export function FlowTags({
  flow: { ambiguous, inferred, late, revisedFrom },
}: {
  flow: TracedFlow;
}): ReactNode {
  return (
    <>
      {late && <Tag tone="warning">late</Tag>}
      {(ambiguous || inferred) && <Tag>{ambiguous ? "ambiguous" : "inferred"}</Tag>}
      {revisedFrom && <Tag>revised</Tag>}
    </>
  );
}
