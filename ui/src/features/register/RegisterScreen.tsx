import { Button, Textarea, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { type ReactNode, useEffect, useState } from "react";
import { refreshClusters, registerCluster } from "@/api/clusters";
import type { ProbeReport } from "@/api/schema.gen";
import { ErrorNotice } from "@/components/Failure";
import { Form } from "@/components/Form";
import { Page, Panel, PanelBody, PanelFooter, Section } from "@/components/Page";
import { EnvironmentField } from "@/features/cluster/EnvironmentField";
import { ConnectionFields } from "@/features/connection/ConnectionFields";
import { changedFields, draftOf } from "@/features/connection/connectionDraft";
import { countFailed } from "@/features/connection/ProbeResult";
import { NeedsPermission } from "@/features/permissions/NeedsPermission";
import { useMaySomewhere } from "@/features/permissions/usePermissions";
import { ScreenHeader } from "@/features/shell/ScreenHeader";
import { useTitle } from "@/features/shell/useTitle";
import { ReviewStep } from "./ReviewStep";
import { Steps } from "./Steps";

const urlsOf = (report: ProbeReport): string[] => report.brokers.map((probe) => probe.url);

function Registration(): ReactNode {
  const navigate = useNavigate();
  const [name, setName] = useState("");
  const [environment, setEnvironment] = useState("");
  const [urls, setUrls] = useState("");
  const [connection, setConnection] = useState(draftOf);
  const [report, setReport] = useState<ProbeReport>();
  const { step } = useSearch({ from: "/register" });
  // Back on the form anything may be edited, so Forward must not lead to the old test's result.
  useEffect(() => {
    if (!step) setReport(undefined);
  }, [step]);
  const reviewed = step && report;
  const registration = (list: string[]) =>
    registerCluster({
      name,
      environment: environment || undefined,
      urls: list,
      ...changedFields(connection, draftOf()),
    });

  const save = useMutation({
    mutationFn: (tested: ProbeReport) => registration(urlsOf(tested)).apply(countFailed(tested) > 0),
    async onSuccess({ id }) {
      await refreshClusters();
      await navigate({ to: "/clusters/$clusterId/queues", params: { clusterId: id } });
    },
  });
  const test = useMutation({
    mutationFn: (list: string[]) => registration(list).preview(),
    onMutate: () => save.reset(),
    onSuccess({ probe }) {
      if (!probe) return;
      setReport(probe);
      setUrls(urlsOf(probe).join("\n"));
    },
  });

  return (
    <Page narrow>
      <Steps current={reviewed ? 1 : 0} />
      {reviewed ? (
        <ReviewStep
          name={name}
          report={reviewed}
          busy={test.isPending ? "testing" : save.isPending ? "saving" : undefined}
          error={test.error ?? save.error}
          onTest={test.mutate}
          onBack={() => navigate({ to: "/register", replace: true })}
          onSave={() => save.mutate(reviewed)}
        />
      ) : (
        <Section
          title="Where is the cluster?"
          description="One broker is enough. Brokerdeck asks it for the others."
        >
          <Form
            onSubmit={() =>
              test.mutate([urls], {
                onSuccess: () => navigate({ to: "/register", search: { step: "confirm" } }),
              })
            }
          >
            <Panel>
              <PanelBody>
                <TextInput
                  label="Name"
                  placeholder="orders-production"
                  required
                  autoFocus
                  value={name}
                  onChange={(event) => setName(event.target.value)}
                />
                <EnvironmentField value={environment} onChange={setEnvironment} />
                <Textarea
                  label="Broker URLs"
                  description="The address of the web console or of Jolokia, not the messaging port. Paste one or several."
                  placeholder="http://broker-1:8161"
                  required
                  rows={3}
                  autoCapitalize="none"
                  spellCheck={false}
                  value={urls}
                  onChange={(event) => setUrls(event.target.value)}
                />
                <ConnectionFields draft={connection} onChange={setConnection} />
                <ErrorNotice error={test.error} />
              </PanelBody>
              <PanelFooter note="The test only reads, and nothing is saved yet.">
                <Button type="submit" variant="filled" loading={test.isPending}>
                  Test connection
                </Button>
              </PanelFooter>
            </Panel>
          </Form>
        </Section>
      )}
    </Page>
  );
}

export function RegisterScreen(): ReactNode {
  useTitle("Add a cluster");
  const mayAdd = useMaySomewhere()("clusters.manage");
  return (
    <>
      <ScreenHeader title="Add a cluster" />
      {mayAdd ? <Registration /> : <NeedsPermission permission="clusters.manage" to="add clusters" />}
    </>
  );
}
