import { Stack, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { acknowledgeAlerts, refreshAlerts, unacknowledgeAlerts } from "@/api/alerts";
import { Dialog } from "@/components/Dialog";
import { ErrorNotice } from "@/components/Failure";
import { Form, FormActions } from "@/components/Form";
import { TargetCluster } from "@/features/cluster/TargetCluster";
import { countOf } from "@/format/numbers";
import shared from "../Alerts.module.css";
import type { AlertGroup } from "./groups";

interface AcknowledgeDialogProps {
  alerts: AlertGroup;
  isUndo: boolean;
  onClose(): void;
}

export function AcknowledgeDialog({ alerts, isUndo, onClose }: AcknowledgeDialogProps): ReactNode {
  const [note, setNote] = useState("");
  const [{ clusterId, ruleName, subject }] = alerts;
  const ids = alerts.map(({ id }) => id);
  const save = useMutation({
    async mutationFn() {
      await (isUndo ? unacknowledgeAlerts(clusterId, ids) : acknowledgeAlerts(clusterId, { ids, note }));
      await refreshAlerts();
    },
    onSuccess: onClose,
  });
  const count = countOf(ids.length, "alert");
  return (
    <Dialog title={isUndo ? "Take back the acknowledgement?" : `Acknowledge ${count}`} onClose={onClose}>
      <TargetCluster />
      <Form onSubmit={() => save.mutate()}>
        <Stack>
          <div>
            <p style={{ overflowWrap: "anywhere" }}>
              {ruleName}: {ids.length === 1 ? subject.name : count}
            </p>
            <p className={shared.quiet}>
              {isUndo
                ? "Reminders start again, and the note is dropped."
                : "Others see that you have it, and reminders stop. It stays open until it resolves."}
            </p>
          </div>
          {!isUndo && (
            <TextInput
              label="Note"
              placeholder="Optional: what you are doing about it"
              maxLength={500}
              data-autofocus
              value={note}
              onChange={({ target }) => setNote(target.value)}
            />
          )}
          <ErrorNotice error={save.error} />
          <FormActions
            submitLabel={isUndo ? "Take back" : "Acknowledge"}
            busy={save.isPending}
            onCancel={onClose}
          />
        </Stack>
      </Form>
    </Dialog>
  );
}
