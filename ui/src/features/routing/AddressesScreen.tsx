import { Signpost } from "lucide-react";
import type { ReactNode } from "react";
import { readAddresses } from "@/api/routing";
import type { Address } from "@/api/schema.gen";
import { Figure } from "@/components/Figures";
import { CellText } from "@/components/grid/ColumnTable";
import { Tag } from "@/components/Status";
import { distinct, type RowGroup } from "@/features/live-list/groups";
import { isHoldingQueue } from "@/features/trash/holdingQueues";
import { countOf, formatCount } from "@/format/numbers";
import { CreateAddressDialog } from "./CreateAddressDialog";
import { RoutingScreen } from "./RoutingScreen";
import type { RoutingKind } from "./routingKind";
import { describeRouting } from "./wording";

const TAP_PREFIX = "brokerdeck.capture.";

/** Nodes mostly have the same queues, so a sum would count each one several times. */
function QueueCount({ rows }: RowGroup<Address>): ReactNode {
  const counts = rows.map(({ queueCount }) => queueCount);
  const [fewest, most] = [Math.min(...counts), Math.max(...counts)];
  if (fewest === most) return <Figure value={most} />;
  return (
    <data value={most} title="It differs between nodes">
      {formatCount(fewest)}–{formatCount(most)}
    </data>
  );
}

const describe = (address: Address): string =>
  `${describeRouting(address)}, with ${countOf(address.queueCount, "queue")}`;

const ADDRESSES: RoutingKind<Address> = {
  title: "Addresses",
  noun: "address",
  plural: "addresses",
  icon: Signpost,
  searchHint: "Search by name",
  purpose: "Producers send to an address, which routes each message to its queues.",
  read: readAddresses,
  idOf: ({ name }) => name,
  tags({ rows: [{ name, internal }] }) {
    if (isHoldingQueue(name)) return <Tag>trash</Tag>;
    if (name.startsWith(TAP_PREFIX)) return <Tag>tap</Tag>;
    return internal && <Tag>internal</Tag>;
  },
  columns: [
    {
      label: "Routing",
      width: 170,
      cell: ({ rows }) => <CellText text={distinct(rows, describeRouting).join(" / ")} />,
    },
    { label: "Queues per node", kind: "figure", width: 140, cell: (group) => <QueueCount {...group} /> },
  ],
  summary: ({ rows }) => distinct(rows, describe).join(" / "),
  csvFields: ["name", "nodeName", "node", "routingTypes", "queueCount", "internal"],
  describe,
  obstacle({ internal, queueCount }) {
    if (internal) return "This is the broker's own address, and cannot be deleted.";
    return queueCount > 0 ? "An address can be deleted once it has no queues." : undefined;
  },
  queueSearch: ({ id }) => id,
  Creator: CreateAddressDialog,
};

export function AddressesScreen(): ReactNode {
  return <RoutingScreen kind={ADDRESSES} />;
}
