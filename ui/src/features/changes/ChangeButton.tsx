import { Button } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { Change } from "@/api/change";
import { ConfirmChange } from "./ConfirmChange";

interface ChangeButtonProps {
  change: Change;
  verb: string;
  /** The name of the thing that is changed. */
  subject: string;
  onDone(): unknown;
}

/** A button for a destructive change, such as "Remove", with its confirmation. */
export function ChangeButton({ change, verb, subject, onDone }: ChangeButtonProps): ReactNode {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button aria-label={`${verb} ${subject}`} onClick={() => setAsking(true)}>
        {verb}
      </Button>
      {asking && (
        <ConfirmChange
          title={`${verb} ${subject}?`}
          change={change}
          confirmLabel={verb}
          destructive
          onDone={onDone}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
