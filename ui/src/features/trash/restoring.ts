import type { BrokerChange } from "@/api/brokerChange";
import type { Run } from "@/api/schema.gen";
import { restoreTrash } from "@/api/trash";
import { acrossNodes } from "@/features/changes/acrossNodes";

/** Restores what these runs parked. Ticked messages on several nodes were parked by a run for each. */
export function undoOf(clusterId: string, runs: Run[]): BrokerChange | undefined {
  const entries = runs.flatMap(({ kind, trashId, counts }) =>
    kind === "park" && trashId && counts.done + counts.unconfirmed > 0 ? trashId : [],
  );
  if (entries.length === 0) return undefined;
  const parts = entries.map((id, index) => ({
    node: id,
    nodeName: `part ${index + 1}`,
    change: restoreTrash(clusterId, id, {}),
  }));
  return acrossNodes(parts, {
    intention: (messages) => `Restores ${messages} from the trash`,
    done: "restored",
  });
}
