const ACTION_LABELS = new Map([
  ["address.create", "Create address"],
  ["address.delete", "Delete address"],
  ["auth.login", "Sign in"],
  ["auth.logout", "Sign out"],
  ["broker.add", "Add broker"],
  ["broker.edit", "Edit broker"],
  ["broker.remove", "Remove broker"],
  ["cluster.edit", "Edit cluster"],
  ["cluster.register", "Add cluster"],
  ["cluster.remove", "Remove cluster"],
  ["cluster.retry", "Retry connection"],
  ["divert.create", "Create divert"],
  ["divert.delete", "Delete divert"],
  ["messages.delete", "Delete messages"],
  ["messages.expire", "Expire messages"],
  ["messages.import", "Import messages"],
  ["messages.move", "Move messages"],
  ["messages.purge", "Purge queue"],
  ["messages.retry", "Retry messages"],
  ["messages.send", "Send message"],
  ["node.dismiss", "Dismiss node"],
  ["queue.create", "Create queue"],
  ["queue.delete", "Delete queue"],
  ["queue.pause", "Pause queue"],
  ["queue.resume", "Resume queue"],
  ["queue.update", "Edit queue"],
  ["queues.refresh", "Refresh queues"],
  ["setting.put", "Change setting"],
  ["token.create", "Create token"],
  ["token.revoke", "Revoke token"],
]);

/** An action that a newer server records keeps its own name. */
export function actionLabel(action: string): string {
  return ACTION_LABELS.get(action) ?? action;
}
