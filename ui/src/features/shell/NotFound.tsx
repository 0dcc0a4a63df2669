import { Button } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { Compass } from "lucide-react";
import type { ReactNode } from "react";
import { Blank } from "@/components/Blank";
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
        action={
          <Button component={Link} to="/">
            Go to the overview
          </Button>
        }
      >
        The link may be mistyped, or what it led to has been removed.
      </Blank>
    </>
  );
}
