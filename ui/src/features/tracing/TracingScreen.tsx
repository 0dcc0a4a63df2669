import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { ArrowRightLeft } from "lucide-react";
import type { ReactNode } from "react";
import type { Expectation } from "@/api/schema.gen";
import { expectationsQuery } from "@/api/tracing";
import { Absent, Figure } from "@/components/Figures";
import { Loaded } from "@/components/Loaded";
import { type Heading, RowTitle, SimpleTable } from "@/components/SimpleTable";
import { Status } from "@/components/Status";
import { TappingList } from "@/features/captures/TappingList";
import { useCluster } from "@/features/cluster/clusterContext";
import { ExpectationDialog } from "./ExpectationDialog";
import { ExpectationStatus } from "./TraceMarks";
import { expectationLocation } from "./traceView";
import { countFlows, describeReplies, describeRoute, formatLatency, formatShare } from "./wording";

const HEADINGS: Heading[] = [
  { label: "Expectation" },
  { label: "State", kind: "text", wide: true },
  { label: "Calls", wide: true },
  { label: "Unknown", wide: true },
  { label: "Missed" },
  { label: "p95" },
  { label: "Deadline", wide: true },
];

function Row({ expectation }: { expectation: Expectation }): ReactNode {
  const { id, name, requestAddress, taps, deadlineMillis, recent } = expectation;
  const { counts, timeoutPercent, latency } = recent;
  const none = <Absent meaning={taps ? "No call to judge by" : "Not measured without taps"} />;
  return (
    <tr>
      <th scope="row">
        <RowTitle>
          <Link {...expectationLocation(useCluster().id, id)}>{name}</Link>
          <small>
            {name === requestAddress ? `→ ${describeReplies(expectation)}` : describeRoute(expectation)}
          </small>
          <span data-narrow>
            <ExpectationStatus expectation={expectation} />
          </span>
        </RowTitle>
      </th>
      <td data-kind="text" data-wide>
        <ExpectationStatus expectation={expectation} />
      </td>
      <td data-wide>{taps ? <Figure value={countFlows(counts)} /> : none}</td>
      <td data-wide>{taps ? <Figure value={counts.unknown} /> : none}</td>
      <td>
        {timeoutPercent == null ? (
          none
        ) : timeoutPercent > 0 ? (
          <Status tone="warning">{formatShare(timeoutPercent)}</Status>
        ) : (
          <Figure value={0} format={formatShare} />
        )}
      </td>
      <td>{latency ? <Figure value={latency.p95} format={formatLatency} /> : none}</td>
      <td data-wide data-quiet>
        {formatLatency(deadlineMillis)}
      </td>
    </tr>
  );
}

const EMPTY = {
  icon: ArrowRightLeft,
  title: "Nothing is traced",
  text: "Say where requests and their replies go. Each call is then followed across the nodes, to show which are answered, how fast, and why one was not.",
};

export function TracingScreen(): ReactNode {
  const query = useQuery(expectationsQuery(useCluster().id));
  return (
    <Loaded query={query} subject="the expectations">
      {(items) => (
        <TappingList
          title="Tracing"
          noun="expectation"
          description="Requests and their replies, with figures of the last five minutes."
          empty={items.length === 0 && EMPTY}
          dialog={(onClose) => <ExpectationDialog onClose={onClose} />}
        >
          <SimpleTable label="Expectations" headings={HEADINGS}>
            {items.map((expectation) => (
              <Row key={expectation.id} expectation={expectation} />
            ))}
          </SimpleTable>
        </TappingList>
      )}
    </Loaded>
  );
}
