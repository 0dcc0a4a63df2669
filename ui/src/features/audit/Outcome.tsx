import type { ReactNode } from "react";
import type { AuditOutcome } from "@/api/schema.gen";
import { Status } from "@/components/Status";
import { OUTCOME_LOOKS } from "./entries";

export function Outcome({ outcome }: { outcome: AuditOutcome }): ReactNode {
  const { tone, label } = OUTCOME_LOOKS[outcome];
  return <Status tone={tone}>{label}</Status>;
}
