import { SimpleGrid, TextInput } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import { startCapture } from "@/api/captures";
import { refreshPolled } from "@/api/polled";
import { Disclosure } from "@/components/Disclosure";
import { DurationField } from "@/components/DurationField";
import { textFieldsOf } from "@/components/textField";
import { EditDialog } from "@/features/changes/EditDialog";
import { useCluster } from "@/features/cluster/clusterContext";
import { AddressInput } from "@/features/routing/AddressInput";
import classes from "./Captures.module.css";
import { LIMIT_NAMES, NEW_CAPTURE, requestOf } from "./captureDraft";
import { captureLocation } from "./captureView";
import { LimitField } from "./LimitField";
import { RoleNotice } from "./RoleNotice";
import { TapPlan } from "./TapPlan";

export function CaptureDialog({ onClose }: { onClose(): void }): ReactNode {
  const { id } = useCluster();
  const navigate = useNavigate();
  const [draft, setDraft] = useState(NEW_CAPTURE);
  const field = textFieldsOf(draft, setDraft);
  return (
    <EditDialog
      title="New capture"
      change={startCapture(id, requestOf(draft))}
      details={({ taps }) => taps && <TapPlan plan={taps} />}
      confirmLabel="Start capture"
      refresh={refreshPolled}
      onDone={(capture) => navigate({ ...captureLocation(id, capture.id), replace: true })}
      onClose={onClose}
    >
      <RoleNotice onlyIfMissing />
      <AddressInput
        label="Addresses"
        placeholder="orders.#"
        description="Separate them with commas. * is one word, and # any number of words."
        required
        data-autofocus
        {...field("pattern")}
      />
      <TextInput
        label="Filter"
        placeholder="Every message"
        description="A selector, such as region = 'EU'."
        {...field("filter")}
      />
      <DurationField
        label="Ends after"
        min={1}
        maxDays={30}
        value={draft.duration}
        onChange={(duration) => setDraft({ ...draft, duration })}
      />
      <Disclosure title="Advanced limits" startsOpen={Object.values(draft.limits).some(Boolean)}>
        <p className={classes.quiet}>
          Each tap copies into a ring on its broker, which Brokerdeck drains. A full ring loses copies, and
          never holds up a producer.
        </p>
        <SimpleGrid cols={{ base: 1, xs: 2 }}>
          {LIMIT_NAMES.map((limit) => (
            <LimitField
              key={limit}
              limit={limit}
              value={draft.limits[limit]}
              onChange={(value) => setDraft({ ...draft, limits: { ...draft.limits, [limit]: value } })}
            />
          ))}
        </SimpleGrid>
      </Disclosure>
    </EditDialog>
  );
}
