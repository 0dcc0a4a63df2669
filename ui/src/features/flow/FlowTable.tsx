import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { ClippedName } from "@/components/ClippedName";
import { Figure } from "@/components/Figures";
import { CellText, type Column, ColumnTable } from "@/components/grid/ColumnTable";
import { StatusIcon } from "@/components/Status";
import classes from "./Flow.module.css";
import { type MaybeRate, rateText } from "./rates";
import { faultsOf, namesOf, type Route, type Stop } from "./routes";
import { choose, isSummary } from "./vertices";

function RouteLink({ route, active }: { route: Route; active: boolean }): ReactNode {
  const end = route.target ?? route.address;
  return (
    <span className={classes.end}>
      <Link
        to="."
        search={(view: object) => ({ ...view, ...choose(end) })}
        title={end.name}
        tabIndex={active ? 0 : -1}
      >
        <ClippedName name={end.name} />
      </Link>
      {end.kind === "address" && <small>{route.target ? "address" : "no queue"}</small>}
    </span>
  );
}

/** The first name, and how many more there are. */
function Names({ stops, prefix }: { stops: Stop[]; prefix?: string }): ReactNode {
  const [first, ...rest] = stops;
  return (
    first && (
      <span className={classes.names} title={namesOf(stops)}>
        {prefix && <small>{prefix}</small>}
        <ClippedName name={first.vertex.name} />
        {rest.length > 0 && (
          <small>{rest.some(({ vertex }) => isSummary(vertex)) ? "+ more" : `+${rest.length}`}</small>
        )}
      </span>
    )
  );
}

/** Clients, over whatever else feeds the address or drains the queue. */
function Ends({ clients, others, prefix }: { clients: Stop[]; others: Stop[]; prefix: string }): ReactNode {
  return (
    <div className={classes.lines}>
      <Names stops={clients} />
      <Names stops={others} prefix={prefix} />
    </div>
  );
}

function Faults({ route }: { route: Route }): ReactNode {
  const text = faultsOf(route).join(" ");
  return (
    text && (
      <span className={classes.faults} title={text}>
        <StatusIcon tone="warning" size={12} />
        <span>{text}</span>
      </span>
    )
  );
}

function RateCell({ rate }: { rate: MaybeRate }): ReactNode {
  return (
    rate && (
      <data value={rate.perSecond ?? ""} className={rate.perSecond ? undefined : classes.quiet}>
        {rateText(rate, "")}
      </data>
    )
  );
}

const RATES: Column<Route>[] = [
  { label: "In/s", width: 80, kind: "figure", cell: ({ inRate }) => <RateCell rate={inRate} /> },
  { label: "Out/s", width: 90, kind: "figure", cell: ({ outRate }) => <RateCell rate={outRate} /> },
];

const COLUMNS: Column<Route>[] = [
  {
    label: "Producers",
    width: 160,
    grow: 1,
    cell: ({ producers, feeders }) => <Ends clients={producers} others={feeders} prefix="from" />,
  },
  { label: "Address", width: 138, grow: 1, cell: ({ address }) => <CellText text={address.name} /> },
  { label: "Via", width: 92, grow: 0.3, cell: ({ via }) => <Names stops={via} /> },
  {
    label: "Queue",
    width: 146,
    grow: 1,
    cell: (route, active) => <RouteLink route={route} active={active} />,
  },
  {
    label: "Consumers",
    width: 168,
    grow: 1,
    cell: ({ consumers, exits }) => <Ends clients={consumers} others={exits} prefix="failures to" />,
  },
  ...RATES,
  {
    label: "Messages",
    width: 84,
    kind: "figure",
    cell: ({ target }) => target?.kind === "queue" && <Figure value={target.messageCount} />,
  },
  { label: "Faults", width: 240, grow: 2, cell: (route) => <Faults route={route} /> },
];

const PHONE_COLUMNS: Column<Route>[] = [
  {
    label: "Queue",
    width: 150,
    grow: 1,
    cell: (route, active) => (
      <div className={classes.stack}>
        <RouteLink route={route} active={active} />
        {faultsOf(route).length > 0 ? (
          <Faults route={route} />
        ) : (
          <span className={classes.names}>
            <Names stops={[...route.producers, ...route.feeders]} />
            {route.consumers.length > 0 && <Names stops={route.consumers} prefix="→" />}
          </span>
        )}
      </div>
    ),
  },
  {
    label: "In/s, out/s",
    width: 112,
    kind: "figure",
    cell: ({ inRate, outRate }) => (
      <div className={classes.rates}>
        {inRate && (
          <span>
            <RateCell rate={inRate} /> <small>in</small>
          </span>
        )}
        {outRate && (
          <span>
            <RateCell rate={outRate} /> <small>out</small>
          </span>
        )}
      </div>
    ),
  },
];

const routeId = ({ id }: Route): string => id;

export function FlowTable({ routes, listing }: { routes: Route[]; listing: string }): ReactNode {
  return (
    <ColumnTable
      label="Paths"
      listing={listing}
      items={routes}
      idOf={routeId}
      columns={COLUMNS}
      phoneColumns={PHONE_COLUMNS}
      complete
    />
  );
}
