import { Button } from "@mantine/core";
import { Download } from "lucide-react";
import { type ReactNode, type RefObject, useState } from "react";
import type { NodeRow } from "@/api/liveLists";
import type { ColumnTableHandle } from "@/components/grid/ColumnTable";
import frame from "@/components/grid/GridScreen.module.css";
import { SearchField } from "@/components/grid/SearchField";
import { ListExport } from "./ListExport";
import { ReadAgainButton } from "./ReadAgainButton";
import type { LiveRead } from "./useLiveRead";

interface ListToolbarProps<Row extends NodeRow> {
  read: LiveRead<Row>;
  table: RefObject<ColumnTableHandle | null>;
  onSearch(q: string | undefined): void;
  /** Controls that follow the search. */
  filters?: ReactNode;
  /** Buttons that follow refresh and export. */
  actions?: ReactNode;
  /** A line of its own, under the rest. */
  children?: ReactNode;
}

export function ListToolbar<Row extends NodeRow>(props: ListToolbarProps<Row>): ReactNode {
  const { read, table, onSearch, filters, actions, children } = props;
  const { kind, criteria, query, reading } = read;
  const [exporting, setExporting] = useState(false);
  return (
    <div className={frame.toolbar}>
      <SearchField
        label={`Search ${kind.plural}`}
        placeholder={kind.searchHint}
        value={criteria.q}
        onChange={onSearch}
        onLeaveDown={() => table.current?.focusFirstRow()}
      />
      {filters}
      <div className={frame.actions}>
        <ReadAgainButton busy={query.isRefetching && !query.isPlaceholderData} onClick={query.refetch} />
        <Button
          leftSection={<Download size={14} />}
          disabled={!reading?.total}
          onClick={() => setExporting(true)}
        >
          Export
        </Button>
        {actions}
      </div>
      {children}
      {exporting && reading && (
        <ListExport kind={kind} criteria={criteria} page={reading} onClose={() => setExporting(false)} />
      )}
    </div>
  );
}
