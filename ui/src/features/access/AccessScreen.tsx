import { Link, useSearch } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { NeedsPermission } from "@/features/permissions/NeedsPermission";
import { useMayEverywhere } from "@/features/permissions/usePermissions";
import { ScreenHeader } from "@/features/shell/ScreenHeader";
import { useTitle } from "@/features/shell/useTitle";
import type { AccessView } from "./accessView";
import { Groups } from "./Groups";
import { Roles } from "./Roles";
import { UserPage } from "./UserPage";
import { Users } from "./Users";

const TABS = [
  { view: undefined, label: "Users" },
  { view: "roles", label: "Roles" },
  { view: "groups", label: "Groups" },
] as const;

function Content({ view, user }: AccessView): ReactNode {
  if (view === "roles") return <Roles />;
  if (view === "groups") return <Groups />;
  return user ? <UserPage name={user} /> : <Users />;
}

export function AccessScreen(): ReactNode {
  useTitle("Access");
  const search = useSearch({ from: "/access" });
  const allowed = useMayEverywhere()("access.manage");
  const tabs = TABS.map(({ view, label }) => (
    <Link key={label} to="/access" search={{ view }} activeOptions={{ explicitUndefined: true }}>
      {label}
    </Link>
  ));
  return (
    <>
      <ScreenHeader title="Access" tabs={allowed && tabs} />
      {allowed ? <Content {...search} /> : <NeedsPermission permission="access.manage" to="manage access" />}
    </>
  );
}
