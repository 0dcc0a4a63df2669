import type { ReactNode } from "react";
import type { CaptureNode } from "@/api/schema.gen";
import { Ago } from "@/components/Ago";
import { FaultNotice } from "@/components/Failure";
import { Figure } from "@/components/Figures";
import { type Heading, RowTitle, SimpleTable } from "@/components/SimpleTable";
import { StatusOf } from "@/components/Status";
import { Lost } from "./CaptureMarks";
import { TAP_STATES } from "./wording";

const HEADINGS: Heading[] = [
  { label: "Address" },
  { label: "Node", kind: "text", wide: true },
  { label: "State", kind: "text" },
  { label: "In the ring", wide: true },
  { label: "Lost" },
  { label: "Complete until", wide: true },
];

function Rows({ node: { nodeName, taps, checkedAt, fault } }: { node: CaptureNode }): ReactNode {
  if (taps.length === 0) {
    return (
      <tr>
        <td colSpan={HEADINGS.length} data-kind="text" data-quiet>
          {checkedAt && !fault ? `No address matches on ${nodeName}` : `Nothing is known of ${nodeName} yet`}
        </td>
      </tr>
    );
  }
  return taps.map(({ address, state, waitingCount, lost, completeUntil }) => (
    <tr key={address}>
      <th scope="row">
        <RowTitle>
          {address}
          <small data-narrow>{nodeName}</small>
        </RowTitle>
      </th>
      <td data-kind="text" data-wide>
        {nodeName}
      </td>
      <td data-kind="text">
        <StatusOf look={TAP_STATES[state]} />
      </td>
      <td data-wide>
        <Figure value={waitingCount} stale={state === "stalled" && Boolean(fault)} />
      </td>
      <td>
        <Lost lost={lost} />
      </td>
      <td data-wide data-quiet>
        <Ago time={completeUntil} />
      </td>
    </tr>
  ));
}

/** Each node's taps, under whatever is wrong with them. */
export function TapTable({ nodes }: { nodes: CaptureNode[] }): ReactNode {
  const faults = nodes.flatMap(({ nodeName, fault, taps }) => [
    { place: nodeName, fault },
    ...taps.map((tap) => ({ place: `${tap.address} on ${nodeName}`, fault: tap.fault })),
  ]);
  return (
    <>
      {faults.map(({ place, fault }) => fault && <FaultNotice key={place} place={place} fault={fault} />)}
      <SimpleTable label="Taps" headings={HEADINGS}>
        {nodes.map((node) => (
          <Rows key={node.node} node={node} />
        ))}
      </SimpleTable>
    </>
  );
}
