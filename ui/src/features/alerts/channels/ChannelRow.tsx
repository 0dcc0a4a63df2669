import { Button } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Power, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { refreshAlerts } from "@/api/alerts";
import { deleteChannel, editChannel, testChannel } from "@/api/channels";
import type { AlertChannel, ChannelTest } from "@/api/schema.gen";
import { Ago } from "@/components/Ago";
import { ErrorNotice } from "@/components/Failure";
import { MoreMenu } from "@/components/MoreMenu";
import { Notice } from "@/components/Notice";
import { PanelRow } from "@/components/Page";
import { StatusIcon, Tag } from "@/components/Status";
import { ConfirmChange } from "@/features/changes/ConfirmChange";
import { countOf, formatCount } from "@/format/numbers";
import shared from "../Alerts.module.css";

import { KINDS } from "./kinds";

function Activity({
  channel: { lastDeliveredAt, lastError, pendingCount },
}: {
  channel: AlertChannel;
}): ReactNode {
  return (
    <p className={shared.facts}>
      {lastError && (
        <span>
          <StatusIcon tone="critical" size={13} /> Failing. {lastError}
        </span>
      )}
      {pendingCount > 0 && <span>{countOf(pendingCount, "notification")} waiting</span>}
      <span>
        {lastDeliveredAt ? (
          <>
            Last delivered <Ago time={lastDeliveredAt} />
          </>
        ) : (
          "No alert delivered yet"
        )}
      </span>
    </p>
  );
}

function TestOutcome({ delivered, error, tookMs }: ChannelTest): ReactNode {
  return delivered ? (
    <Notice tone="ok" title={`The receiver accepted the test in ${formatCount(tookMs)} ms.`} announce />
  ) : (
    <Notice tone="critical" title="The test did not get through." announce>
      <p>{error}</p>
    </Notice>
  );
}

export function ChannelRow({ channel, onEdit }: { channel: AlertChannel; onEdit(): void }): ReactNode {
  const { id, name, kind, enabled, address, mail } = channel;
  const [asking, setAsking] = useState<"turn" | "delete">();
  const test = useMutation({ mutationFn: () => testChannel(id).apply() });
  const turn = enabled ? "Turn off" : "Turn on";
  const ask = {
    turn: { confirmLabel: turn, change: editChannel(id, { enabled: !enabled }) },
    delete: { confirmLabel: "Delete", change: deleteChannel(id), destructive: true },
  };
  return (
    <PanelRow
      title={
        <>
          {name}
          {channel.default && <Tag>default</Tag>}
          {!enabled && <Tag tone="warning">off</Tag>}
        </>
      }
      description={
        <>
          <p>
            {KINDS[kind].label} · {mail && `${mail.to.join(", ")} through `}
            {address}
          </p>
          <Activity channel={channel} />
        </>
      }
      detail={test.data ? <TestOutcome {...test.data} /> : test.error && <ErrorNotice error={test.error} />}
    >
      <Button aria-label={`Test ${name}`} loading={test.isPending} onClick={() => test.mutate()}>
        Test
      </Button>
      <Button
        aria-label={`Edit ${name}`}
        onClick={() => {
          // The outcome would not be of the edited channel.
          test.reset();
          onEdit();
        }}
      >
        Edit
      </Button>
      <MoreMenu
        subject={name}
        actions={[
          { label: turn, icon: Power, run: () => setAsking("turn") },
          { label: "Delete", icon: Trash2, destructive: true, run: () => setAsking("delete") },
        ]}
      />
      {asking && (
        <ConfirmChange
          title={`${ask[asking].confirmLabel} ${name}?`}
          {...ask[asking]}
          onDone={refreshAlerts}
          onClose={() => setAsking(undefined)}
        />
      )}
    </PanelRow>
  );
}
