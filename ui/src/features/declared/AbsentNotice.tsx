import type { ReactNode } from "react";
import { Ago } from "@/components/Ago";
import { Notice } from "@/components/Notice";

/** For a broker that DNS or Kubernetes has stopped listing. */
export function AbsentNotice({ since }: { since: string }): ReactNode {
  return (
    <Notice
      tone="warning"
      title={
        <>
          Discovery stopped listing this broker <Ago time={since} />
        </>
      }
    >
      It may be restarting, or scaled away. If it was last seen empty it will be forgotten; otherwise it stays
      until its node is dismissed.
    </Notice>
  );
}
