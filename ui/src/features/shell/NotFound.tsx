import { Compass } from "lucide-react";
import type { ReactNode } from "react";
import { Blank } from "@/components/Blank";
import { LinkButton } from "./LinkButton";
import { ScreenHeader } from "./ScreenHeader";
import { useTitle } from "./useTitle";

export function NotFound({ subject = "page" }: { subject?: string }): ReactNode {
  useTitle("Not found");
  return (
    <>
      <ScreenHeader title="Not found" />
      <Blank
        icon={Compass}
        title={`There is no such ${subject}`}
        action={<LinkButton to="/">Go to the overview</LinkButton>}
      >
        The link may be mistyped, or what it led to has been removed.
      </Blank>
    </>
  );
}
