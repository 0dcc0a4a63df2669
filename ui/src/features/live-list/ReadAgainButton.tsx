import { Button, Loader } from "@mantine/core";
import { RefreshCw } from "lucide-react";
import type { ReactNode } from "react";

/** It stays enabled while it works, so that it keeps the keyboard's focus. */
export function ReadAgainButton({ busy, onClick }: { busy: boolean; onClick(): unknown }): ReactNode {
  return (
    <Button
      title="Read the brokers now"
      leftSection={busy ? <Loader size={14} /> : <RefreshCw size={14} />}
      onClick={() => busy || onClick()}
    >
      Refresh
    </Button>
  );
}
