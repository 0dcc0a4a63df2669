import { Link, Outlet } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { CLIENT_LISTS, listLocation } from "@/features/client-lists/listView";
import { useCluster } from "@/features/cluster/clusterContext";
import { SubTabs } from "@/features/shell/SubTabs";
import classes from "./ClientsFrame.module.css";

/** The tabs above each view of a cluster's clients. */
export function ClientsFrame(): ReactNode {
  const clusterId = useCluster().id;
  return (
    <>
      <div className={classes.header}>
        <SubTabs label="Client views">
          <Link
            to="/clusters/$clusterId/clients"
            params={{ clusterId }}
            activeOptions={{ exact: true, includeSearch: false }}
          >
            Clients
          </Link>
          {CLIENT_LISTS.map(({ list, label }) => (
            <Link key={list} {...listLocation(clusterId, list)}>
              {label}
            </Link>
          ))}
        </SubTabs>
      </div>
      <Outlet />
    </>
  );
}
