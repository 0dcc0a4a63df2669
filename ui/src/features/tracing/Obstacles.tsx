import type { ReactNode } from "react";
import type { Expectation } from "@/api/schema.gen";
import { Disclosure } from "@/components/Disclosure";
import { Remedy } from "@/components/Failure";
import { Notice, Notices } from "@/components/Notice";
import { LinkButton } from "@/features/shell/LinkButton";

/** Why flows are missing or unknown now. Remedies are folded, since each node may bring the same one. */
export function Obstacles({ expectation: { obstacles, capture } }: { expectation: Expectation }): ReactNode {
  return (
    <Notices>
      {capture?.state === "degraded" && (
        <Notice
          tone="warning"
          title="Some taps are not healthy, so calls may be missing or unknown"
          action={
            <LinkButton to="." search={{ view: "taps" }}>
              See the taps
            </LinkButton>
          }
        />
      )}
      {obstacles.map((fault) => (
        <Notice key={fault.detail} tone="warning" title={fault.detail}>
          {(fault.fix ?? fault.advice) && (
            <Disclosure title={fault.fix ? `The ${fault.fix.file} that helps, and its cost` : "What to do"}>
              <Remedy fault={fault} />
            </Disclosure>
          )}
        </Notice>
      ))}
    </Notices>
  );
}
