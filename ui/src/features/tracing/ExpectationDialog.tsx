import { Checkbox, Input, SimpleGrid, TextInput } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import { refreshPolled } from "@/api/polled";
import { createExpectation } from "@/api/tracing";
import { Disclosure } from "@/components/Disclosure";
import { Segments } from "@/components/Segments";
import { textFieldsOf } from "@/components/textField";
import { LIMITS, readAmount } from "@/features/captures/captureDraft";
import { LimitField } from "@/features/captures/LimitField";
import { RoleNotice } from "@/features/captures/RoleNotice";
import { TapPlan } from "@/features/captures/TapPlan";
import { EditDialog } from "@/features/changes/EditDialog";
import { useCluster } from "@/features/cluster/clusterContext";
import { AddressInput } from "@/features/routing/AddressInput";
import { expectationLocation } from "./traceView";

const BLANK = {
  name: "",
  requestAddress: "",
  isShared: true,
  replyAddress: "",
  deadline: "30000",
  taps: true,
  sampleBytes: "",
  ring: "",
};

export function ExpectationDialog({ onClose }: { onClose(): void }): ReactNode {
  const { id } = useCluster();
  const navigate = useNavigate();
  const [draft, setDraft] = useState(BLANK);
  const field = textFieldsOf(draft, setDraft);
  const { isShared, taps } = draft;
  const change = createExpectation(id, {
    name: draft.name.trim() || undefined,
    requestAddress: draft.requestAddress.trim(),
    replyAddress: isShared ? draft.replyAddress.trim() : undefined,
    deadlineMillis: readAmount(draft.deadline),
    taps,
    ...(taps && {
      sampleBytes: readAmount(draft.sampleBytes),
      ringBytes: readAmount(draft.ring, LIMITS.ringBytes.scale),
    }),
  });
  return (
    <EditDialog
      title="New expectation"
      change={change}
      details={(preview) => preview.taps && <TapPlan plan={preview.taps} />}
      confirmLabel="Create expectation"
      refresh={refreshPolled}
      onDone={(made) => navigate({ ...expectationLocation(id, made.id), replace: true })}
      onClose={onClose}
    >
      {taps && <RoleNotice onlyIfMissing />}
      <AddressInput
        label="Request address"
        description="Or a pattern, in which * is one word and # any number."
        required
        data-autofocus
        {...field("requestAddress")}
      />
      <Input.Wrapper
        label="Replies go to"
        labelElement="div"
        description={
          !isShared &&
          "These replies are seen through the brokers' delivery notifications. If a broker sends none, its calls read Unknown, with the broker.xml that helps."
        }
      >
        <Segments
          label="Replies go to"
          options={[
            [true, "A shared address"],
            [false, "Temporary queues"],
          ]}
          value={isShared}
          onChange={(next) => setDraft({ ...draft, isShared: next })}
        />
      </Input.Wrapper>
      {isShared && (
        <AddressInput label="Reply address" required pattern=".*\S.*" {...field("replyAddress")} />
      )}
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <TextInput
          label="Deadline, in ms"
          description="For requests with no expiry."
          type="number"
          required
          min={1}
          max={3_600_000}
          {...field("deadline")}
        />
        <TextInput
          label="Name"
          placeholder={draft.requestAddress || "The request address"}
          {...field("name")}
        />
      </SimpleGrid>
      <Checkbox
        label="Without taps"
        description="Nothing is put on the brokers. You can only browse the requests that are waiting: no outcomes, and no latency."
        checked={!taps}
        onChange={({ target }) => setDraft({ ...draft, taps: !target.checked })}
      />
      {taps && (
        <Disclosure title="Advanced limits" startsOpen={Boolean(draft.sampleBytes || draft.ring)}>
          <SimpleGrid cols={{ base: 1, xs: 2 }}>
            <TextInput
              label="Body sampled, in bytes"
              placeholder="1,024"
              type="number"
              min={0}
              max={16_384}
              {...field("sampleBytes")}
            />
            <LimitField
              limit="ringBytes"
              value={draft.ring}
              onChange={(ring) => setDraft({ ...draft, ring })}
            />
          </SimpleGrid>
        </Disclosure>
      )}
    </EditDialog>
  );
}
