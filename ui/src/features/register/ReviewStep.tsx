import { ActionIcon, Button, TextInput } from "@mantine/core";
import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ProbeReport, UnregisteredBroker } from "@/api/schema.gen";
import { ErrorNotice } from "@/components/Failure";
import { Form } from "@/components/Form";
import { Panel, PanelRow, Section } from "@/components/Page";
import { Tag } from "@/components/Status";
import { countFailed, ProbeResult } from "@/features/connection/ProbeResult";
import { countOf } from "@/format/numbers";
import classes from "./register.module.css";

interface DiscoveredProps {
  member: UnregisteredBroker;
  disabled: boolean;
  onConfirm(url: string): void;
}

function Discovered({ member, disabled, onConfirm }: DiscoveredProps): ReactNode {
  const [url, setUrl] = useState(member.suggestedUrl ?? "");
  const address = member.messagingAddress;
  return (
    <PanelRow
      title={
        <>
          {address}
          <Tag>{member.live ? "Live" : "Backup"}</Tag>
        </>
      }
    >
      <Form className={classes.confirm} onSubmit={() => onConfirm(url)}>
        <TextInput
          size="xs"
          aria-label={`Console URL of ${address}`}
          placeholder="Its console URL"
          required
          value={url}
          onChange={(event) => setUrl(event.target.value)}
        />
        <Button type="submit" disabled={disabled} aria-label={`Confirm ${address}`}>
          Confirm
        </Button>
      </Form>
    </PanelRow>
  );
}

interface ReviewStepProps {
  name: string;
  report: ProbeReport;
  busy: "testing" | "saving" | undefined;
  error: Error | null;
  onTest(urls: string[]): void;
  onBack(): void;
  onSave(): void;
}

function leftOut(failed: number, unconfirmed: number): string {
  if (failed > 0) return `${countOf(failed, "URL")} failed. A broker that fails is shown as a fault.`;
  return unconfirmed > 0 ? `${countOf(unconfirmed, "broker")} not confirmed. You can add them later.` : "";
}

export function ReviewStep({
  name,
  report,
  busy,
  error,
  onTest,
  onBack,
  onSave,
}: ReviewStepProps): ReactNode {
  const urls = report.brokers.map((probe) => probe.url);
  const failed = countFailed(report);
  const nonePassed = failed === urls.length;
  // The same password again would only bring the broker's lockout nearer.
  const isRefused = report.brokers.every((probe) => probe.fault?.code === "broker-credentials-refused");
  const isWhole = failed === 0 && report.discovered.length === 0;
  return (
    <>
      <Section
        takesFocus
        title={`Brokers of ${name}`}
        description={`${urls.length - failed} of ${urls.length} passed the test.`}
      >
        <Panel>
          {report.brokers.map((probe) => (
            <ProbeResult key={probe.url} probe={probe}>
              {urls.length > 1 && (
                <ActionIcon
                  aria-label={`Leave out ${probe.url}`}
                  title="Leave out"
                  disabled={Boolean(busy)}
                  onClick={() => onTest(urls.filter((url) => url !== probe.url))}
                >
                  <X size={14} />
                </ActionIcon>
              )}
            </ProbeResult>
          ))}
        </Panel>
      </Section>
      {report.discovered.length > 0 && (
        <Section
          title="Also in this cluster"
          description="Brokers advertise only their messaging address, so each URL is a guess. Confirm or correct it: nothing is sent there until you do."
        >
          <Panel>
            {report.discovered.map((member) => (
              <Discovered
                key={member.messagingAddress}
                member={member}
                disabled={Boolean(busy)}
                onConfirm={(url) => onTest([...urls, url])}
              />
            ))}
          </Panel>
        </Section>
      )}
      <ErrorNotice error={error} />
      <div className={classes.actions}>
        <Button onClick={onBack} variant={nonePassed ? "filled" : "default"}>
          {isRefused ? "Change the credentials" : "Back"}
        </Button>
        <p role="status">
          {busy === "testing" ? "Testing…" : !nonePassed && leftOut(failed, report.discovered.length)}
        </p>
        {failed > 0 && !isRefused && (
          <Button disabled={Boolean(busy)} onClick={() => onTest(urls)}>
            Test again
          </Button>
        )}
        <Button
          variant={isWhole ? "filled" : "default"}
          disabled={nonePassed || busy === "testing"}
          loading={busy === "saving"}
          onClick={onSave}
        >
          {isWhole || nonePassed ? "Add cluster" : "Add cluster anyway"}
        </Button>
      </div>
    </>
  );
}
