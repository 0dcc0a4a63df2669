import { Link } from "@tanstack/react-router";
import { Fragment, type ReactNode } from "react";
import type { BrokerLoad, ClusterStatus, Status as ServerStatus, WorkerStatus } from "@/api/schema.gen";
import { Ago } from "@/components/Ago";
import { Figure } from "@/components/Figures";
import { Panel, PanelRow, Section } from "@/components/Page";
import { type Heading, RowTitle, SimpleTable } from "@/components/SimpleTable";
import { Status, StatusIcon } from "@/components/Status";
import { countOf, formatCount, formatRate } from "@/format/numbers";
import classes from "./Status.module.css";
import { workerName } from "./workerName";

const HEADINGS: Heading[] = [
  { label: "Cluster and nodes" },
  { label: "Mean wait", wide: true },
  { label: "Calls a second", kind: "bar" },
];
const NEAR_CEILING = 0.9;

function Owner({ cluster, workers }: { cluster: ClusterStatus; workers: WorkerStatus[] }): ReactNode {
  if (cluster.retired) return <Status tone="idle">Removed from the file</Status>;
  const owner = workers.find(({ id }) => id === cluster.ownerId);
  if (!owner) return <Status tone="critical">No owner</Status>;
  return (
    <small>
      owned by {workerName(owner, workers)},{" "}
      {cluster.polledAt ? (
        <>
          polled <Ago time={cluster.polledAt} />
        </>
      ) : (
        "not polled yet"
      )}
    </small>
  );
}

function BrokerRow({ broker, ceiling }: { broker: BrokerLoad; ceiling: number }): ReactNode {
  const { brokerName, url, calls } = broker;
  const share = (calls?.perSecond ?? 0) / ceiling;
  const isNear = share >= NEAR_CEILING;
  return (
    <tr className={classes.broker}>
      <th scope="row">
        <RowTitle>
          {brokerName} <small>{new URL(url).host}</small>
        </RowTitle>
      </th>
      <td data-wide>
        <Figure value={calls?.meanWaitSeconds} format={(seconds) => `${formatCount(seconds * 1000)} ms`} />
      </td>
      <td>
        <span className={classes.use} data-tone={isNear ? "warning" : undefined}>
          {isNear && <StatusIcon tone="warning" size={13} label="Near the ceiling:" />}
          {calls && (
            <span className={classes.meter} aria-hidden>
              <span style={{ width: `${100 * Math.min(share, 1)}%` }} />
            </span>
          )}
          <Figure
            value={calls?.perSecond}
            format={(rate) => `${formatRate(rate)} of ${formatCount(ceiling)}`}
          />
        </span>
      </td>
    </tr>
  );
}

export function Ownership({ clusters, workers, callCeiling }: ServerStatus): ReactNode {
  return (
    <Section
      title="Clusters"
      description={`Each is polled by one worker. No broker gets more than ${countOf(callCeiling, "call")} a second; further calls wait.`}
    >
      {clusters.length === 0 ? (
        <Panel>
          <PanelRow title="No clusters" description="There is none that you may read." />
        </Panel>
      ) : (
        <SimpleTable label="Owners and call ceilings" headings={HEADINGS}>
          {clusters.map((cluster) => (
            <Fragment key={cluster.id}>
              <tr>
                <th scope="row" colSpan={HEADINGS.length}>
                  <RowTitle>
                    <Link to="/clusters/$clusterId/topology" params={{ clusterId: cluster.id }}>
                      {cluster.name}
                    </Link>
                    <Owner cluster={cluster} workers={workers} />
                    {cluster.brokers.length === 0 && !cluster.retired && (
                      <Status tone="warning">No brokers discovered</Status>
                    )}
                  </RowTitle>
                </th>
              </tr>
              {cluster.brokers.map((broker) => (
                <BrokerRow key={broker.id} broker={broker} ceiling={callCeiling} />
              ))}
            </Fragment>
          ))}
        </SimpleTable>
      )}
    </Section>
  );
}
