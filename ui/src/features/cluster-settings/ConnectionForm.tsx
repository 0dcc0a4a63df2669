import { Button, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { editCluster, refreshClusters } from "@/api/clusters";
import type { Cluster } from "@/api/schema.gen";
import { Form } from "@/components/Form";
import { Panel, PanelBody, PanelFooter, Section } from "@/components/Page";
import { ConfirmChange } from "@/features/changes/ConfirmChange";
import { EnvironmentField } from "@/features/cluster/EnvironmentField";
import { ConnectionFields } from "@/features/connection/ConnectionFields";
import {
  type ConnectionDraft,
  changedFields,
  draftOf,
  hasValue,
} from "@/features/connection/connectionDraft";

export function ConnectionForm({ cluster }: { cluster: Cluster }): ReactNode {
  // Unset until edited, so that the form follows the server while nobody is typing.
  const [name, setName] = useState<string>();
  const [environment, setEnvironment] = useState<string>();
  const [draft, setDraft] = useState<ConnectionDraft>();
  const [step, setStep] = useState<"editing" | "confirming" | "saved">("editing");
  const saved = draftOf(cluster);
  const savedEnvironment = cluster.environment ?? "";
  const patch = {
    ...changedFields(draft ?? saved, saved),
    name: name === cluster.name ? undefined : name,
    environment: environment === savedEnvironment ? undefined : environment,
  };
  const changed = hasValue(patch);

  async function finish(): Promise<void> {
    await refreshClusters();
    setName(undefined);
    setEnvironment(undefined);
    setDraft(undefined);
    setStep("saved");
  }

  return (
    <Section title="Connection">
      <Form onSubmit={() => setStep("confirming")}>
        <Panel>
          <PanelBody>
            <TextInput
              label="Name"
              required
              value={name ?? cluster.name}
              onChange={(event) => setName(event.target.value)}
            />
            <EnvironmentField
              value={environment ?? savedEnvironment}
              isUnlabelled={!savedEnvironment}
              onChange={setEnvironment}
            />
            <ConnectionFields draft={draft ?? saved} saved={saved} onChange={setDraft} />
          </PanelBody>
          <PanelFooter
            note={
              step === "saved" && !changed
                ? "Saved."
                : "Jolokia is tested before a change is saved, and Core just after."
            }
          >
            <Button type="submit" variant="filled" disabled={!changed}>
              Preview changes
            </Button>
          </PanelFooter>
        </Panel>
      </Form>
      {step === "confirming" && (
        <ConfirmChange
          title={`Save changes to ${cluster.name}?`}
          confirmLabel="Save"
          change={editCluster(cluster.id, patch)}
          onDone={finish}
          onClose={() => setStep((current) => (current === "saved" ? current : "editing"))}
        />
      )}
    </Section>
  );
}
