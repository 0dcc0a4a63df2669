import { type MantineColorScheme, Menu, useMantineColorScheme } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Check, ChevronsUpDown, KeyRound, LogOut, type LucideIcon, Monitor, Moon, Sun } from "lucide-react";
import { lazy, type ReactNode, Suspense, useRef, useState } from "react";
import { principalQuery, signOut } from "@/api/access";
import { ErrorNotice } from "@/components/Failure";
import classes from "./Sidebar.module.css";

const ChangePasswordDialog = lazy(async () => ({
  default: (await import("@/features/auth/ChangePasswordDialog")).ChangePasswordDialog,
}));

export const COLOR_SCHEMES: { scheme: MantineColorScheme; label: string; icon: LucideIcon }[] = [
  { scheme: "light", label: "Light theme", icon: Sun },
  { scheme: "dark", label: "Dark theme", icon: Moon },
  { scheme: "auto", label: "System theme", icon: Monitor },
];

export function AccountMenu({ username }: { username: string }): ReactNode {
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  const leave = useMutation({ mutationFn: signOut });
  const hasPassword = useQuery(principalQuery).data?.sso === false;
  const [changingPassword, setChangingPassword] = useState(false);
  const button = useRef<HTMLButtonElement>(null);

  function changePassword(): void {
    // The dialog gives the focus back to what had it, and the menu's item will be gone by then.
    button.current?.focus();
    setChangingPassword(true);
  }

  return (
    <>
      <ErrorNotice error={leave.error} />
      <Menu position="top-start" width="target" withinPortal={false} withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <button ref={button} type="button" className={classes.item} aria-label={`Account: ${username}`}>
            <i className={classes.avatar} data-initial={[...username][0]} />
            <span>{username}</span>
            <ChevronsUpDown size={13} />
          </button>
        </Menu.Target>
        <Menu.Dropdown>
          {COLOR_SCHEMES.map(({ scheme, label, icon: Icon }) => (
            <Menu.Item
              key={scheme}
              leftSection={<Icon size={14} />}
              rightSection={scheme === colorScheme && <Check size={14} role="img" aria-label="in use" />}
              onClick={() => setColorScheme(scheme)}
            >
              {label}
            </Menu.Item>
          ))}
          <Menu.Divider />
          {hasPassword && (
            <Menu.Item leftSection={<KeyRound size={14} />} onClick={changePassword}>
              Change password
            </Menu.Item>
          )}
          <Menu.Item leftSection={<LogOut size={14} />} onClick={() => leave.mutate()}>
            Sign out
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <Suspense>
        {changingPassword && <ChangePasswordDialog onClose={() => setChangingPassword(false)} />}
      </Suspense>
    </>
  );
}
