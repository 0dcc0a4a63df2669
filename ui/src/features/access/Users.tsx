import { Button } from "@mantine/core";
import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { Plus, SearchX } from "lucide-react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { clustersQuery } from "@/api/clusters";
import { groupsQuery, userPagesQuery } from "@/api/directory";
import { Blank } from "@/components/Blank";
import { ColumnTable, type ColumnTableHandle } from "@/components/grid/ColumnTable";
import frame from "@/components/grid/GridScreen.module.css";
import { nextPageLoader } from "@/components/grid/nextPageLoader";
import { SearchField } from "@/components/grid/SearchField";
import { Loaded } from "@/components/Loaded";
import { countOf } from "@/format/numbers";
import { useView } from "@/routes/useView";
import { readAccessView } from "./accessView";
import { describeAccess } from "./grants";
import { NewUserDialog } from "./UserDialogs";
import { PHONE_COLUMNS, type UserRow, WIDE_COLUMNS } from "./userColumns";

const userId = ({ id }: UserRow): string => id;

export function Users(): ReactNode {
  const { view, onChange } = useView(readAccessView);
  const [creating, setCreating] = useState(false);
  const table = useRef<ColumnTableHandle>(null);
  const query = useInfiniteQuery({ ...userPagesQuery(view.q), placeholderData: keepPreviousData });
  const clusters = useQuery(clustersQuery).data;
  const groups = useQuery(groupsQuery).data;
  const pages = query.data?.pages;
  const users = useMemo(
    () =>
      (pages ?? [])
        .flatMap((page) => page.items)
        .map((user) => ({ ...user, access: describeAccess(user, groups, clusters) })),
    [pages, groups, clusters],
  );

  return (
    <>
      <div className={frame.toolbar}>
        <SearchField
          label="Search users"
          placeholder="Search users"
          value={view.q}
          onChange={(q) => onChange({ q })}
          onLeaveDown={() => table.current?.focusFirstRow()}
        />
        <div className={frame.actions}>
          <Button leftSection={<Plus size={14} />} onClick={() => setCreating(true)}>
            New user
          </Button>
        </div>
      </div>
      <Loaded query={query} subject="the users">
        {() => (
          <>
            <div className={frame.rows} aria-busy={query.isPlaceholderData}>
              {users.length === 0 ? (
                <Blank
                  icon={SearchX}
                  title="No user matches"
                  action={<Button onClick={() => onChange({ q: undefined })}>Show all users</Button>}
                >
                  <p>Those who use single sign-on are listed once they have signed in.</p>
                </Blank>
              ) : (
                <ColumnTable
                  ref={table}
                  label="Users"
                  listing={JSON.stringify(["users", view.q])}
                  items={users}
                  idOf={userId}
                  columns={WIDE_COLUMNS}
                  phoneColumns={PHONE_COLUMNS}
                  complete={!query.hasNextPage}
                  onNearEnd={nextPageLoader(query)}
                />
              )}
            </div>
            <div className={frame.footer}>
              {countOf(users.length, "user")}
              {query.hasNextPage && " so far; more load as you scroll"}
            </div>
          </>
        )}
      </Loaded>
      {creating && <NewUserDialog onClose={() => setCreating(false)} />}
    </>
  );
}
