import { Stack, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { addBroker, editBroker, refreshClusters } from "@/api/clusters";
import type { Broker } from "@/api/schema.gen";
import { Dialog } from "@/components/Dialog";
import { Form, FormActions } from "@/components/Form";
import { ChangeReview } from "@/features/changes/ConfirmChange";
import { TargetCluster } from "@/features/cluster/TargetCluster";
import { CoreFields } from "./CoreFields";
import { changedCore, coreDraftOf } from "./connectionDraft";

/** With an id, a broker to edit. Without one, the values that a new broker starts from. */
export type BrokerDraft = Pick<Broker, "url"> & Partial<Broker>;

interface BrokerDialogProps {
  clusterId: string;
  broker: BrokerDraft;
  onClose(): void;
}

/** Adds or edits a broker. Nothing is dialled until the operator submits the URL. */
export function BrokerDialog({ clusterId, broker, onClose }: BrokerDialogProps): ReactNode {
  const [url, setUrl] = useState(broker.url);
  const [origin, setOrigin] = useState(broker.origin ?? "");
  const savedCore = coreDraftOf(broker.core);
  const [coreDraft, setCoreDraft] = useState(savedCore);
  const core = changedCore(coreDraft, savedCore);
  // Core is tried after saving, so a change to it alone has no test.
  const isCoreOnly = broker.id && core && url === broker.url && origin === (broker.origin ?? "");
  const [reviewing, setReviewing] = useState(false);
  const change = broker.id
    ? editBroker(clusterId, broker.id, { url, origin, core })
    : addBroker(clusterId, { url, origin: origin || undefined, core });

  return (
    <Dialog onClose={onClose} title={broker.id ? "Edit broker" : "Add a broker"}>
      <TargetCluster />
      {reviewing ? (
        <ChangeReview
          change={change}
          confirmLabel={broker.id ? "Save broker" : "Add broker"}
          cancelLabel="Back"
          onCancel={() => setReviewing(false)}
          onDone={() => refreshClusters().then(onClose)}
        />
      ) : (
        <Form onSubmit={() => setReviewing(true)}>
          <Stack>
            <TextInput
              label="Console or Jolokia URL"
              description="The cluster's credentials will be sent to this address."
              placeholder="http://broker-3:8161"
              required
              data-autofocus
              autoFocus
              value={url}
              onChange={(event) => setUrl(event.target.value)}
            />
            <TextInput
              label="Origin header"
              placeholder="Same as the cluster"
              value={origin}
              onChange={(event) => setOrigin(event.target.value)}
            />
            <CoreFields
              scope="broker"
              draft={coreDraft}
              saved={savedCore}
              failing={Boolean(broker.coreStatus?.fault)}
              onChange={setCoreDraft}
            />
            <FormActions
              submitLabel={isCoreOnly ? "Preview changes" : "Test connection"}
              onCancel={onClose}
            />
          </Stack>
        </Form>
      )}
    </Dialog>
  );
}
