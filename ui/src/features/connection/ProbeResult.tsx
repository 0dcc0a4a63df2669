import type { ReactNode } from "react";
import type { BrokerProbe, ProbeReport } from "@/api/schema.gen";
import { FaultNotice } from "@/components/Failure";
import { PanelRow } from "@/components/Page";
import { Status, StatusOf, Tag } from "@/components/Status";
import { BROKER_STATES, ROLES } from "@/features/cluster/states";

export function countFailed(report: ProbeReport | null | undefined): number {
  return report?.brokers.filter((probe) => probe.fault).length ?? 0;
}

/** What the connection test found at one URL. */
export function ProbeResult({ probe, children }: { probe: BrokerProbe; children?: ReactNode }): ReactNode {
  const { broker, fault, url } = probe;
  if (!broker) {
    return (
      <PanelRow title={url} detail={fault && <FaultNotice fault={fault} tone="critical" />}>
        <Status tone="critical">Failed</Status>
        {children}
      </PanelRow>
    );
  }
  const state = BROKER_STATES[broker.state];
  return (
    <PanelRow
      title={
        <>
          {broker.name}
          <Tag>{ROLES[broker.role]}</Tag>
          {broker.version && <Tag>{broker.version}</Tag>}
        </>
      }
      description={broker.sameAs ? `${url} is the same broker as ${broker.sameAs}` : url}
    >
      <StatusOf look={state} />
      {children}
    </PanelRow>
  );
}
