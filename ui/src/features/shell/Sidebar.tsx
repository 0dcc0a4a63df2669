import { useOs } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { Activity, Bell, LayoutGrid, Plus, ScrollText, Search, Settings, Users } from "lucide-react";
import { type ReactNode, use } from "react";
import { clustersQuery } from "@/api/clusters";
import { Logo } from "@/components/Logo";
import { StatusIcon } from "@/components/Status";
import { FiringCount } from "@/features/alerts/FiringCount";
import { EnvironmentTag } from "@/features/cluster/EnvironmentTag";
import { healthOf } from "@/features/cluster/states";
import { useHealthLooks } from "@/features/cluster/useHealthLooks";
import { useMayEverywhere, useMaySomewhere } from "@/features/permissions/usePermissions";
import { AccountMenu } from "./AccountMenu";
import classes from "./Sidebar.module.css";
import { ShellContext } from "./shellContext";

export function Sidebar({ username, onLeave }: { username: string; onLeave?: () => void }): ReactNode {
  const { openPalette } = use(ShellContext);
  const modifier = useOs() === "macos" ? "⌘" : "Ctrl";
  const { data, isLoadingError } = useQuery(clustersQuery);
  // By name, unlike the overview: a menu should not reorder itself under the pointer.
  const clusters = data?.toSorted((a, b) => a.name.localeCompare(b.name));
  const looks = useHealthLooks();
  const maySomewhere = useMaySomewhere();
  const mayEverywhere = useMayEverywhere();
  const item = { className: classes.item, onClick: onLeave };

  return (
    <nav className={classes.sidebar} aria-label="Main">
      <div className={classes.brand}>
        <Logo size={20} />
        Brokerdeck
      </div>
      <button
        type="button"
        className={classes.item}
        onClick={() => {
          onLeave?.();
          openPalette();
        }}
      >
        <Search size={15} />
        <span>Search</span>
        <kbd>{modifier} K</kbd>
      </button>
      <Link to="/" {...item}>
        <LayoutGrid size={15} />
        <span>Overview</span>
      </Link>
      {(maySomewhere("cluster.read") || mayEverywhere("settings.manage")) && (
        <Link to="/alerts" {...item}>
          <Bell size={15} />
          <span>Alerts</span>
          {maySomewhere("cluster.read") && <FiringCount />}
        </Link>
      )}
      {maySomewhere("audit.read") && (
        <Link to="/audit" {...item}>
          <ScrollText size={15} />
          <span>Audit</span>
        </Link>
      )}
      {mayEverywhere("access.manage") && (
        <Link to="/access" {...item}>
          <Users size={15} />
          <span>Access</span>
        </Link>
      )}
      {(maySomewhere("cluster.read") || mayEverywhere("settings.manage")) && (
        <Link to="/status" {...item}>
          <Activity size={15} />
          <span>Status</span>
        </Link>
      )}
      <Link to="/settings" {...item}>
        <Settings size={15} />
        <span>Settings</span>
      </Link>
      {(clusters?.length !== 0 || maySomewhere("clusters.manage")) && (
        <p className={classes.group}>{isLoadingError ? "Clusters could not be loaded" : "Clusters"}</p>
      )}
      <div className={classes.clusters}>
        {clusters?.map(({ id, name, environment, ...state }) => (
          <Link key={id} to="/clusters/$clusterId" params={{ clusterId: id }} title={name} {...item}>
            <StatusIcon {...looks[healthOf(state)]} size={15} />
            <span>{name}</span>
            <EnvironmentTag environment={environment} />
          </Link>
        ))}
        {maySomewhere("clusters.manage") && (
          <Link to="/register" {...item}>
            <Plus size={15} />
            <span>Add cluster</span>
          </Link>
        )}
      </div>
      <AccountMenu username={username} />
    </nav>
  );
}
