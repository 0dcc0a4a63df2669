import { Button } from "@mantine/core";
import type { ReactNode } from "react";
import frame from "./GridScreen.module.css";

interface TailFooterProps {
  /** Undefined once no more can come. */
  follows: boolean | undefined;
  /** How many have come since, if that is known. */
  missed?: string;
  onResume(): void;
  children: ReactNode;
}

/** Says whether a list that grows at the top is being kept current. */
export function TailFooter({ follows, missed, onResume, children }: TailFooterProps): ReactNode {
  return (
    <div className={frame.footer}>
      <span style={{ marginRight: "auto" }}>{children}</span>
      {follows !== undefined && (follows ? "Following" : "Held")}
      {follows === false && (
        <Button size="compact-xs" fz="xs" h={24} onClick={onResume}>
          {missed ? `Show ${missed} new` : "Show the newest"}
        </Button>
      )}
    </div>
  );
}
