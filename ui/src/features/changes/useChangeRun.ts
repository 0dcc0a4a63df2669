import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import { useId, useRef, useState } from "react";
import {
  type BrokerChange,
  type ChangeEnd,
  exceedsCap,
  leavesOutcomeUnknown,
  type PlannedChange,
} from "@/api/brokerChange";
import { refreshClusters } from "@/api/clusters";
import { refreshMessages } from "@/api/messages";
import type { ChangeOutcome, Preview } from "@/api/schema.gen";

export interface ChangeRun {
  /** Counts dry runs. What was confirmed for one does not hold for the next. */
  round: number;
  preview: Preview | undefined;
  /** Why the dry run or the real request failed. Unless `outcome` is set, nothing was changed. */
  error: Error | null;
  /** The real request was over the cap, or far over the count that was overridden, so this is a new preview. */
  outgrewCap: boolean;
  applying: boolean;
  /** Set once something has, or may have, changed. */
  outcome: ChangeOutcome | undefined;
  report: ChangeEnd | undefined;
  apply(): void;
  previewAgain(): void;
}

/** Takes a change from its dry run to its end. With no change, it waits for one. */
export function useChangeRun(
  change: BrokerChange | undefined,
  onChanged: ((outcome: ChangeOutcome) => void) | undefined,
): ChangeRun {
  const [{ round, outgrewCap }, setAttempt] = useState({ round: 0, outgrewCap: false });
  const applied = useRef<PlannedChange>(undefined);
  const plan = useQuery({
    queryKey: ["brokerChange", useId(), change && round],
    queryFn: change ? () => change() : skipToken,
    staleTime: "static",
    refetchInterval: false,
    gcTime: 0,
  });

  function announce(outcome: ChangeOutcome): void {
    void refreshClusters();
    void refreshMessages();
    onChanged?.(outcome);
  }

  const request = useMutation({
    mutationFn: ({ preview, apply }: PlannedChange) => apply(preview.capExceeded),
    onSuccess: (report) => announce(report.outcome),
    onError(error) {
      if (exceedsCap(error)) setAttempt({ round: round + 1, outgrewCap: true });
      else if (leavesOutcomeUnknown(error)) announce("unknown");
    },
  });
  const failure = exceedsCap(request.error) ? null : request.error;

  return {
    round,
    preview: plan.data?.preview,
    error: plan.error ?? failure,
    outgrewCap,
    applying: request.isPending,
    outcome: failure && leavesOutcomeUnknown(failure) ? "unknown" : request.data?.outcome,
    report: request.data,
    apply() {
      // A second click can arrive before the button has been disabled.
      if (!plan.data || applied.current === plan.data) return;
      applied.current = plan.data;
      request.mutate(plan.data);
    },
    previewAgain() {
      request.reset();
      setAttempt({ round: round + 1, outgrewCap: false });
    },
  };
}
