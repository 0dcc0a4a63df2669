import { type MantineColorScheme, Menu, useMantineColorScheme } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Check, ChevronsUpDown, LogOut, type LucideIcon, Monitor, Moon, Sun } from "lucide-react";
import type { ReactNode } from "react";
import { signOut } from "@/api/access";
import { ErrorNotice } from "@/components/Failure";
import classes from "./Sidebar.module.css";

export const COLOR_SCHEMES: { scheme: MantineColorScheme; label: string; icon: LucideIcon }[] = [
  { scheme: "light", label: "Light theme", icon: Sun },
  { scheme: "dark", label: "Dark theme", icon: Moon },
  { scheme: "auto", label: "System theme", icon: Monitor },
];

export function AccountMenu({ username }: { username: string }): ReactNode {
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  const leave = useMutation({ mutationFn: signOut });
  return (
    <>
      <ErrorNotice error={leave.error} />
      <Menu position="top-start" width="target" withinPortal={false} withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <button type="button" className={classes.item} aria-label={`Account: ${username}`}>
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
          <Menu.Item leftSection={<LogOut size={14} />} onClick={() => leave.mutate()}>
            Sign out
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
    </>
  );
}
