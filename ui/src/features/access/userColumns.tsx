import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { User } from "@/api/schema.gen";
import { Ago } from "@/components/Ago";
import { CellText, type Column, StackedCell } from "@/components/grid/ColumnTable";
import table from "@/components/grid/ColumnTable.module.css";
import { Tag } from "@/components/Status";
import type { AccessView } from "./accessView";

export interface UserRow extends User {
  /** Their grants, in words. */
  access: string;
}

function name({ username }: User, active: boolean): ReactNode {
  return (
    <Link
      from="/access"
      to="/access"
      search={(view: AccessView) => ({ ...view, user: username })}
      preload={false}
      className={table.headline}
      tabIndex={active ? 0 : -1}
      title={username}
    >
      {username}
    </Link>
  );
}

const disabled = (user: User): ReactNode => user.disabled && <Tag tone="warning">disabled</Tag>;

const LAST_SIGN_IN: Column<UserRow> = {
  label: "Last sign-in",
  width: 116,
  cell: ({ lastSignInAt }) => (lastSignInAt ? <Ago time={lastSignInAt} /> : <CellText text="never" />),
};

export const WIDE_COLUMNS: Column<UserRow>[] = [
  {
    label: "User",
    width: 170,
    grow: 2,
    cell: (user, active) => (
      <>
        {name(user, active)}
        {disabled(user)}
      </>
    ),
  },
  { label: "Access", width: 220, grow: 8, cell: ({ access }) => <CellText text={access} /> },
  { label: "Groups", width: 110, grow: 2, cell: ({ groups }) => <CellText text={groups.join(", ")} /> },
  {
    label: "Signs in with",
    width: 130,
    cell: ({ sso }) => <CellText text={sso ? "Single sign-on" : "Password"} />,
  },
  LAST_SIGN_IN,
];

export const PHONE_COLUMNS: Column<UserRow>[] = [
  {
    label: "User",
    width: 180,
    grow: 1,
    cell: (user, active) => <StackedCell headline={name(user, active)}>{user.access}</StackedCell>,
  },
  { ...LAST_SIGN_IN, width: 100, cell: (user, active) => disabled(user) || LAST_SIGN_IN.cell(user, active) },
];
