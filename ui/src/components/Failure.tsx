import { Button } from "@mantine/core";
import { CloudOff, Lock, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { type Explanation, explain, hasStatus } from "@/api/client";
import { Blank } from "./Blank";
import { Notice } from "./Notice";
import { Snippet } from "./Snippet";
import type { Tone } from "./Status";

/** What to do about a fault, with the broker configuration that removes it. */
export function Remedy({ fault }: { fault: Omit<Explanation, "detail"> }): ReactNode {
  return (
    <>
      {fault.advice && <p>{fault.advice}</p>}
      {fault.fix && <Snippet label={fault.fix.file} text={fault.fix.snippet} />}
    </>
  );
}

interface FaultNoticeProps {
  fault: Explanation;
  /** Where it happened, such as a node's name. */
  place?: string;
  tone?: Tone;
}

export function FaultNotice({ fault, place, tone = "warning" }: FaultNoticeProps): ReactNode {
  return (
    <Notice tone={tone} title={place ? `${place}: ${fault.detail}` : fault.detail}>
      <Remedy fault={fault} />
    </Notice>
  );
}

/** The failure of something that the user just asked for, or nothing. */
export function ErrorNotice({ error }: { error: Error | null }): ReactNode {
  if (!error) return null;
  const fault = explain(error);
  return (
    <Notice tone="critical" title={fault.detail} announce>
      <Remedy fault={fault} />
    </Notice>
  );
}

interface FailureProps {
  subject: string;
  error: unknown;
  onRetry(): void;
}

/** Takes the place of content that could not be loaded. */
export function Failure({ subject, error, onRetry }: FailureProps): ReactNode {
  const fault = explain(error);
  const look = hasStatus(error, 403)
    ? ({ icon: Lock, tone: "warning", title: `You may not see ${subject}` } as const)
    : hasStatus(error, 404)
      ? ({ icon: SearchX, tone: "idle", title: `Could not find ${subject}` } as const)
      : ({ icon: CloudOff, tone: "critical", title: `Could not load ${subject}` } as const);
  return (
    <Blank {...look} action={<Button onClick={onRetry}>Try again</Button>}>
      <p>{fault.detail}</p>
      <Remedy fault={fault} />
    </Blank>
  );
}
