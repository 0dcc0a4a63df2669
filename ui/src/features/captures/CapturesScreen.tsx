import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { Radio } from "lucide-react";
import type { ReactNode } from "react";
import { capturesQuery } from "@/api/captures";
import type { Capture } from "@/api/schema.gen";
import { Figure } from "@/components/Figures";
import { Loaded } from "@/components/Loaded";
import { Moment } from "@/components/Moment";
import { type Heading, RowTitle, SimpleTable } from "@/components/SimpleTable";
import { Tag } from "@/components/Status";
import { useCluster } from "@/features/cluster/clusterContext";
import { countOf, formatBytes } from "@/format/numbers";
import { CaptureDialog } from "./CaptureDialog";
import { CaptureStatus, Lost } from "./CaptureMarks";
import { captureLocation } from "./captureView";
import { LeftoverTaps } from "./LeftoverTaps";
import { TappingList } from "./TappingList";

const HEADINGS: Heading[] = [
  { label: "Addresses" },
  { label: "State", kind: "text", wide: true },
  { label: "Captured", wide: true },
  { label: "Stored" },
  { label: "Size", wide: true },
  { label: "Lost" },
  { label: "Started by", kind: "text", wide: true },
  { label: "Until", wide: true },
];

function Row({ capture }: { capture: Capture }): ReactNode {
  const { id, pattern, filter, gaps, endsAt } = capture;
  return (
    <tr>
      <th scope="row">
        <RowTitle>
          <Link {...captureLocation(useCluster().id, id)}>{pattern}</Link>
          {filter && <small>{filter}</small>}
          {gaps.length > 0 && <Tag tone="warning">{countOf(gaps.length, "gap")}</Tag>}
          <span data-narrow>
            <CaptureStatus capture={capture} />
          </span>
        </RowTitle>
      </th>
      <td data-kind="text" data-wide>
        <CaptureStatus capture={capture} />
      </td>
      <td data-wide>
        <Figure value={capture.capturedCount} />
      </td>
      <td>
        <Figure value={capture.storedCount} />
      </td>
      <td data-wide>
        <Figure value={capture.storedBytes} format={formatBytes} />
      </td>
      <td>
        <Lost lost={capture.lost} />
      </td>
      <td data-kind="text" data-wide data-quiet>
        {capture.createdBy}
      </td>
      <td data-wide data-quiet>
        {endsAt && <Moment time={endsAt} />}
      </td>
    </tr>
  );
}

const EMPTY = {
  icon: Radio,
  title: "Nothing is captured",
  text: "Browsing misses whatever is consumed at once. A capture keeps a copy of each message sent to the addresses that you choose, to read, search and resend.",
};

export function CapturesScreen(): ReactNode {
  const query = useQuery(capturesQuery(useCluster().id));
  return (
    <Loaded query={query} subject="the captures">
      {({ items }) => (
        <TappingList
          title="Captures"
          noun="capture"
          description="Copies of what is sent to an address, even if it is consumed at once."
          empty={items.length === 0 && EMPTY}
          dialog={(onClose) => <CaptureDialog onClose={onClose} />}
          after={<LeftoverTaps />}
        >
          <SimpleTable label="Captures" headings={HEADINGS}>
            {items.map((capture) => (
              <Row key={capture.id} capture={capture} />
            ))}
          </SimpleTable>
        </TappingList>
      )}
    </Loaded>
  );
}
