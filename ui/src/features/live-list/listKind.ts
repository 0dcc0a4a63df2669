import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { LiveReader, NodeRow } from "@/api/liveLists";
import type { Column } from "@/components/grid/ColumnTable";
import type { RowGroup } from "./groups";

/** What a live list holds, and how it is read. */
export interface ListSource<Row extends NodeRow> {
  title: string;
  noun: string;
  /** Also names the list in the cache and in its export. */
  plural: string;
  icon: LucideIcon;
  searchHint: string;
  /** What these are for, said when there are none. */
  purpose: string;
  read: LiveReader<Row>;
  csvFields: (keyof Row & string)[];
  /** More columns, by heading, that are worked out from a row. */
  csvExtras?: Record<string, (row: Row) => unknown>;
}

/** A live list of things that have one name on many nodes. */
export interface ListKind<Row extends NodeRow> extends ListSource<Row> {
  /** Rows with the same id are shown as one. */
  idOf(row: Row): string;
  /** Traits, shown after the name. */
  tags(group: RowGroup<Row>): ReactNode;
  /** Those between the name and the nodes. */
  columns: Column<RowGroup<Row>>[];
  /** Stands in for the columns on a phone. */
  summary(group: RowGroup<Row>): string;
}
