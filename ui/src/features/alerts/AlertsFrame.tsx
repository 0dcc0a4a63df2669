import { Link, Outlet, useLocation } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { NeedsPermission } from "@/features/permissions/NeedsPermission";
import { useMayEverywhere, useMaySomewhere } from "@/features/permissions/usePermissions";
import { LinkButton } from "@/features/shell/LinkButton";
import { ScreenHeader } from "@/features/shell/ScreenHeader";

const TABS = [
  ["Open", "/alerts"],
  ["Rules", "/alerts/rules"],
  ["Silences", "/alerts/silences"],
  ["History", "/alerts/history"],
  ["Channels", "/alerts/channels"],
] as const;

export function AlertsFrame(): ReactNode {
  const mayRead = useMaySomewhere()("cluster.read");
  const mayConfigure = useMayEverywhere()("settings.manage");
  const atChannels = useLocation().pathname.startsWith("/alerts/channels");
  const tabs = TABS.map(([label, to]) => (
    <Link key={to} to={to} activeOptions={{ exact: true, includeSearch: false }}>
      {label}
    </Link>
  ));
  return (
    <>
      <ScreenHeader title="Alerts" tabs={mayRead && tabs} />
      {mayRead || (mayConfigure && atChannels) ? (
        <Outlet />
      ) : (
        <NeedsPermission
          permission="cluster.read"
          to="see alerts"
          action={mayConfigure && <LinkButton to="/alerts/channels">Manage channels</LinkButton>}
        />
      )}
    </>
  );
}
