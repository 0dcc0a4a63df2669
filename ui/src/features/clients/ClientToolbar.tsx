import { Button } from "@mantine/core";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import frame from "@/components/grid/GridScreen.module.css";
import { SearchField } from "@/components/grid/SearchField";
import { SelectFilter } from "@/components/grid/SelectFilter";
import classes from "@/features/client-lists/ClientLists.module.css";
import { FilterButton, FilterChips, NodeFilter, type TypedFilter } from "@/features/client-lists/Filters";
import type { ViewControls } from "@/routes/useView";
import type { ClientView } from "./clientView";

const PROTOCOLS = ["CORE", "AMQP", "MQTT", "OPENWIRE", "STOMP"];

const TYPED: TypedFilter<"queue" | "address" | "user" | "connectedAfter">[] = [
  { key: "queue", label: "Queue" },
  { key: "address", label: "Address" },
  { key: "user", label: "User" },
  { key: "connectedAfter", label: "Connected after", isTime: true },
];

interface ClientToolbarProps extends ViewControls<ClientView> {
  onLeaveDown(): void;
  /** Left out while there is nothing to export. */
  onExport: (() => void) | undefined;
}

export function ClientToolbar({ view, onChange, onLeaveDown, onExport }: ClientToolbarProps): ReactNode {
  const typed = { filters: TYPED, values: view, onChange };
  return (
    <div className={frame.toolbar}>
      <SearchField
        label="Client id prefix"
        placeholder="Client id starts with"
        value={view.clientIdPrefix}
        onChange={(clientIdPrefix) => onChange({ clientIdPrefix })}
        onLeaveDown={onLeaveDown}
      />
      <div className={classes.narrowing}>
        <SelectFilter
          label="Role"
          options={[
            ["producer", "Producers"],
            ["consumer", "Consumers"],
          ]}
          value={view.role}
          onChange={(role) => onChange({ role })}
        />
        <SelectFilter
          label="Protocol"
          options={PROTOCOLS.map((protocol) => [protocol, protocol])}
          value={view.protocol?.toUpperCase()}
          onChange={(protocol) => onChange({ protocol })}
        />
        <NodeFilter value={view.node} onChange={(node) => onChange({ node })} />
      </div>
      <FilterButton {...typed} />
      <div className={frame.actions}>
        <Button leftSection={<Download size={14} />} disabled={!onExport} onClick={onExport}>
          Export
        </Button>
      </div>
      <FilterChips {...typed} />
    </div>
  );
}
