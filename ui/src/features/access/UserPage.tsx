import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { UserX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { principalQuery } from "@/api/access";
import { clustersQuery } from "@/api/clusters";
import {
  deleteUser,
  editUser,
  groupsQuery,
  refreshDirectory,
  revokeUserToken,
  userQuery,
  userTokensQuery,
} from "@/api/directory";
import type { User } from "@/api/schema.gen";
import { Ago } from "@/components/Ago";
import { Blank } from "@/components/Blank";
import { Loaded } from "@/components/Loaded";
import { Notice } from "@/components/Notice";
import { Page, Panel, PanelRow, Section } from "@/components/Page";
import { ChangeButton } from "@/features/changes/ChangeButton";
import { ConfirmChange } from "@/features/changes/ConfirmChange";
import { DetailHeader } from "@/features/shell/DetailHeader";
import { formatDay } from "@/format/time";
import { useView } from "@/routes/useView";
import { type AccessView, readAccessView } from "./accessView";
import { describeGrants } from "./grants";
import { TokenList } from "./TokenList";
import { UserGrantsDialog, UserPasswordDialog } from "./UserDialogs";

function GroupRows({ names }: { names: string[] }): ReactNode {
  const clusters = useQuery(clustersQuery).data;
  return (
    <Loaded query={useQuery(groupsQuery)} subject="their groups">
      {(groups) => {
        const granted = groups.filter(({ name }) => names.includes(name));
        const others = names.filter((name) => !granted.some((group) => group.name === name));
        return (
          <>
            {granted.map(({ id, name, grants }) => (
              <PanelRow
                key={id}
                title={`From the group ${name}`}
                description={describeGrants(grants, clusters)}
              />
            ))}
            {others.length > 0 && <PanelRow title="Groups with no grants" description={others.join(", ")} />}
          </>
        );
      }}
    </Loaded>
  );
}

function UserSections({ user, onLeave }: { user: User; onLeave(): Promise<void> }): ReactNode {
  const { id, username, sso, disabled, grants, lastSignInAt } = user;
  const [dialog, setDialog] = useState<"grants" | "password" | "disable" | "enable">();
  const close = () => setDialog(undefined);
  const clusters = useQuery(clustersQuery).data;
  const tokens = useQuery(userTokensQuery(id));
  const isSelf = useQuery(principalQuery).data?.userId === id;
  const verb = dialog === "disable" ? "Disable" : "Enable";
  return (
    <>
      {disabled && (
        <Notice tone="warning" title="Disabled: they cannot sign in, and their tokens do not work." />
      )}
      <Section title="Grants">
        <Panel>
          <PanelRow
            title="Their own grants"
            description={grants.length ? describeGrants(grants, clusters) : "None"}
          >
            <Button onClick={() => setDialog("grants")}>Edit grants</Button>
          </PanelRow>
          {user.groups.length > 0 && <GroupRows names={user.groups} />}
        </Panel>
      </Section>
      <Section title="API tokens">
        <Loaded query={tokens} subject="their tokens">
          {(items) => (
            <TokenList
              tokens={items}
              whenEmpty="They can create their own under Settings."
              revoke={(tokenId) => revokeUserToken(id, tokenId)}
              onRevoked={refreshDirectory}
            />
          )}
        </Loaded>
      </Section>
      <Section
        title="Account"
        description={
          <>
            Created {formatDay(user.createdAt)} ·{" "}
            {lastSignInAt ? (
              <>
                last signed in <Ago time={lastSignInAt} />
              </>
            ) : (
              "has never signed in"
            )}
          </>
        }
      >
        <Panel>
          {sso ? (
            <PanelRow
              title="Single sign-on"
              description="They have no password. Their groups are read at each sign-in."
            />
          ) : (
            <PanelRow
              title="Password"
              description={
                isSelf
                  ? "Change your own in the account menu."
                  : "They can change it themselves, in their account menu."
              }
            >
              {!isSelf && <Button onClick={() => setDialog("password")}>Set password</Button>}
            </PanelRow>
          )}
          <PanelRow
            title={disabled ? "Enable this user" : "Disable this user"}
            description={
              disabled
                ? "They get back the grants and tokens that they had."
                : "It ends their access at once, and keeps their grants and tokens."
            }
          >
            <Button onClick={() => setDialog(disabled ? "enable" : "disable")}>
              {disabled ? "Enable" : "Disable"}
            </Button>
          </PanelRow>
          <PanelRow
            title="Delete this user"
            description={
              sso
                ? "Their next sign-in creates them again. To keep them out, disable them."
                : "Their tokens go too. The audit trail keeps what they did."
            }
          >
            <ChangeButton
              verb="Delete"
              subject={username}
              change={deleteUser(id)}
              onDone={() => onLeave().then(refreshDirectory)}
            />
          </PanelRow>
        </Panel>
      </Section>
      {dialog === "grants" && <UserGrantsDialog user={user} onClose={close} />}
      {dialog === "password" && <UserPasswordDialog user={user} onClose={close} />}
      {(dialog === "disable" || dialog === "enable") && (
        <ConfirmChange
          title={`${verb} ${username}?`}
          change={editUser(id, { disabled: dialog === "disable" })}
          confirmLabel={verb}
          destructive={dialog === "disable"}
          onDone={refreshDirectory}
          onClose={close}
        />
      )}
    </>
  );
}

export function UserPage({ name }: { name: string }): ReactNode {
  const { onChange } = useView(readAccessView);
  const leave = () => onChange({ user: undefined });
  return (
    <Loaded query={useQuery(userQuery(name))} subject="this user">
      {(user) =>
        user ? (
          <>
            <DetailHeader
              parent={
                <Link to="/access" search={(view: AccessView) => ({ ...view, user: undefined })}>
                  All users
                </Link>
              }
              name={user.username}
              takesFocus
            />
            <Page narrow>
              <UserSections key={user.id} user={user} onLeave={leave} />
            </Page>
          </>
        ) : (
          <Blank
            icon={UserX}
            title="No user has this name"
            action={<Button onClick={leave}>All users</Button>}
          >
            <p>They may have been deleted.</p>
          </Blank>
        )
      }
    </Loaded>
  );
}
