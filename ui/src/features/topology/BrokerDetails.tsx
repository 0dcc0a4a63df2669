import type { ReactNode } from "react";
import type { BrokerStatus, Gauges } from "@/api/schema.gen";
import { Ago } from "@/components/Ago";
import { Fact, Facts } from "@/components/Facts";
import { FaultNotice } from "@/components/Failure";
import { Figure } from "@/components/Figures";
import { Status, StatusOf, Tag } from "@/components/Status";
import { RefusalActions } from "@/features/cluster/RefusalActions";
import { BROKER_STATES, ROLES } from "@/features/cluster/states";
import { AbsentNotice } from "@/features/declared/AbsentNotice";
import { GateButton } from "@/features/restart-gate/GateButton";
import { formatBytes } from "@/format/numbers";
import classes from "./NodeDetails.module.css";

interface UsageProps {
  used: number | null | undefined;
  limit: number | null | undefined;
  format(value: number): string;
}

const NEAR_LIMIT = 0.9;
const formatPercent = (value: number): string => `${Math.round(value)}%`;

function Usage({ used, limit, format }: UsageProps): ReactNode {
  if (used == null || limit == null || limit <= 0) return <Figure value={used} format={format} />;
  const text = `${format(used)}, limit ${format(limit)}`;
  if (used < NEAR_LIMIT * limit) return <data value={used}>{text}</data>;
  return <Status tone={used >= limit ? "critical" : "warning"}>{text}</Status>;
}

function GaugeFacts({ gauges }: { gauges: Gauges }): ReactNode {
  return (
    <>
      <Fact label="Message memory">
        <Usage used={gauges.memoryUsedBytes} limit={gauges.memoryLimitBytes} format={formatBytes} />
      </Fact>
      <Fact label="Disk">
        <Usage used={gauges.diskUsedPercent} limit={gauges.diskLimitPercent} format={formatPercent} />
      </Fact>
      <Fact label="Connections">
        <Figure value={gauges.connectionCount} />
      </Fact>
    </>
  );
}

export function BrokerDetails({ broker }: { broker: BrokerStatus }): ReactNode {
  const state = BROKER_STATES[broker.state];
  const fault = broker.fault ?? broker.listingFault;
  return (
    <div className={classes.part}>
      <div className={classes.title}>
        <h3>{broker.name}</h3>
        <Tag>{broker.duplicateOf ? "Second URL" : ROLES[broker.role]}</Tag>
        <StatusOf look={state} />
      </div>
      {broker.absentSince && <AbsentNotice since={broker.absentSince} />}
      {fault && <FaultNotice fault={fault} tone={state.tone === "critical" ? "critical" : "warning"} />}
      {broker.state === "refused" && <RefusalActions />}
      <Facts>
        <Fact label="URL">{broker.url}</Fact>
        {broker.version && <Fact label="Version">{broker.version}</Fact>}
        {broker.haPolicy && <Fact label="HA policy">{broker.haPolicy}</Fact>}
        {broker.gauges && broker.startedAt && (
          <Fact label="Started">
            <Ago time={broker.startedAt} />
          </Fact>
        )}
        {broker.gauges ? (
          <GaugeFacts gauges={broker.gauges} />
        ) : (
          <Fact label="Last answered">{broker.answeredAt ? <Ago time={broker.answeredAt} /> : "never"}</Fact>
        )}
      </Facts>
      {!broker.duplicateOf && <GateButton deed="restart" id={broker.id} name={broker.name} />}
    </div>
  );
}
