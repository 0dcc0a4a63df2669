import { Button } from "@mantine/core";
import { Unplug } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Closable, closeClient } from "@/api/clients";
import type { CloseClient } from "@/api/schema.gen";
import { BrokerChangeDialog } from "@/features/changes/BrokerChangeDialog";
import { useCluster } from "@/features/cluster/clusterContext";
import { Allowed } from "@/features/permissions/Allowed";

interface Closing extends CloseClient {
  noun: Closable;
  /** The client whose it is. */
  name: string;
}

/** A button that closes something, and its dialog, which must outlast the row and its button. */
export function useClosing(onClosed: () => unknown): {
  button(closing: Closing): ReactNode;
  dialog: ReactNode;
} {
  const clusterId = useCluster().id;
  const [asked, setAsked] = useState<Closing>();
  return {
    button: (closing) => (
      <Allowed to="clients.close">
        <Button c="var(--critical)" leftSection={<Unplug size={14} />} onClick={() => setAsked(closing)}>
          Close {closing.noun}
        </Button>
      </Allowed>
    ),
    dialog: asked && (
      <BrokerChangeDialog
        title={`Close a ${asked.noun} of ${asked.name}`}
        subject={asked.id}
        confirmLabel={`Close ${asked.noun}`}
        discards
        change={closeClient(clusterId, asked.noun, { node: asked.node, id: asked.id })}
        onClose={(outcome) => {
          setAsked(undefined);
          if (outcome === "succeeded") onClosed();
        }}
      />
    ),
  };
}
