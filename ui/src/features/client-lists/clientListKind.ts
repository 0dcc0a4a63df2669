import type { ReactNode } from "react";
import type { Closable } from "@/api/clients";
import type { LiveCriteria } from "@/api/liveLists";
import type { ClientFacts, Topic } from "@/api/schema.gen";
import type { Column } from "@/components/grid/ColumnTable";
import type { ListSource } from "@/features/live-list/listKind";
import type { ClientListName, ClientListView } from "./listView";

/** Rows with no client id come last, and those are mostly the brokers' own. */
export const DEFAULT_SORT = "clientId";

export const EXACT_FILTERS = {
  queue: "Queue",
  address: "Address",
  connectionId: "Connection",
  sessionId: "Session",
};
export type ExactFilter = keyof typeof EXACT_FILTERS;

export interface Field<Row> extends Omit<Column<Row>, "cell"> {
  cell(row: Row): ReactNode;
  /** The server's name for it, after `-` if the largest or latest come first at the first click. */
  sort?: string;
  /** It keeps its column while a row is open beside the list. */
  essential?: boolean;
}

/** All that tells one list of what clients have open from another. */
export interface ClientListKind<Row extends ClientFacts> extends ListSource<Row> {
  plural: ClientListName;
  /** The signals after which it is read again. */
  topics: Topic[];
  filters: ExactFilter[];
  /** The columns between the client and the node. */
  fields: Field<Row>[];
  /** Stands in for the columns on a phone. */
  summary(row: Row): string;
  /** What is wrong with it, in a word and in a sentence. */
  flaw?(row: Row): { tag: string; text: string } | undefined;
  /** What an open row says, above what all kinds say. */
  facts(row: Row): ReactNode;
  /** The connection that it belongs to, if that is known. */
  connectionOf(row: Row): string | null | undefined;
  closes?: Closable;
}

type Askable = Pick<ClientListKind<never>, "filters"> & { fields: { sort?: string }[] };

const fieldOf = (sort: string | undefined): string | undefined => sort?.replace(/^-/, "");

/** Leaves out what the list does not have, which the server would refuse. */
export function criteriaOf(kind: Askable, view: ClientListView): LiveCriteria {
  const sortable = [DEFAULT_SORT, ...kind.fields.map(({ sort }) => fieldOf(sort))];
  return {
    q: view.q,
    node: view.node,
    sort: view.sort && sortable.includes(fieldOf(view.sort)) ? view.sort : DEFAULT_SORT,
    ...Object.fromEntries(kind.filters.map((filter) => [filter, view[filter]])),
  };
}

export function directionOf(column: string, sort: string | undefined): Column<never>["sorted"] {
  if (fieldOf(column) !== fieldOf(sort)) return undefined;
  return sort?.startsWith("-") ? "descending" : "ascending";
}

/** Choosing the same column again reverses it. */
export function nextSort(column: string, sort: string | undefined): string {
  if (sort !== column) return column;
  return column.startsWith("-") ? column.slice(1) : `-${column}`;
}
