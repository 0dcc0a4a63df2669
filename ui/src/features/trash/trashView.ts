import type { MessageView } from "@/features/messages/messageView";

export const TRASH_PATH = "/clusters/$clusterId/trash";

export function trashLocation(clusterId: string, trashId: string, search: MessageView = {}) {
  return { to: "/clusters/$clusterId/trash/$trashId", params: { clusterId, trashId }, search } as const;
}
