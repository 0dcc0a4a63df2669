import { Split } from "lucide-react";
import type { ReactNode } from "react";
import { readDiverts } from "@/api/routing";
import type { Divert } from "@/api/schema.gen";
import { CellText } from "@/components/grid/ColumnTable";
import { Tag } from "@/components/Status";
import { distinct, type RowGroup } from "@/features/live-list/groups";
import { CreateDivertDialog } from "./CreateDivertDialog";
import { RoutingScreen } from "./RoutingScreen";
import type { RoutingKind } from "./routingKind";
import { describeDivert, describeEffect } from "./wording";

const cellOf =
  (read: (divert: Divert) => string) =>
  ({ rows }: RowGroup<Divert>): ReactNode => <CellText text={distinct(rows, read).join(" / ")} />;

const DIVERTS: RoutingKind<Divert> = {
  title: "Diverts",
  noun: "divert",
  plural: "diverts",
  icon: Split,
  searchHint: "Search name or address",
  purpose: "A divert copies or moves the messages that are sent to one address to another.",
  read: readDiverts,
  idOf: ({ name }) => name,
  tags: ({ rows }) => (
    <>
      {rows[0].reserved && <Tag>reserved</Tag>}
      {distinct(rows, describeDivert).length > 1 && <Tag tone="warning">nodes differ</Tag>}
    </>
  ),
  columns: [
    { label: "Effect", width: 80, cell: cellOf(describeEffect) },
    { label: "From", width: 130, grow: 4, cell: cellOf(({ address }) => address) },
    { label: "To", width: 130, grow: 4, cell: cellOf(({ forwardingAddress }) => forwardingAddress) },
    { label: "Filter", width: 120, grow: 4, cell: cellOf(({ filter }) => filter ?? "Every message") },
  ],
  summary: ({ rows: [{ address, forwardingAddress }] }) => `${address} → ${forwardingAddress}`,
  csvFields: [
    "name",
    "nodeName",
    "node",
    "address",
    "forwardingAddress",
    "exclusive",
    "filter",
    "routingType",
    "reserved",
  ],
  describe: describeDivert,
  obstacle: ({ reserved }) =>
    reserved ? "This divert is reserved for message capture, and cannot be deleted." : undefined,
  queueSearch: ({ rows }) => rows[0].forwardingAddress,
  Creator: CreateDivertDialog,
};

export function DivertsScreen(): ReactNode {
  return <RoutingScreen kind={DIVERTS} />;
}
