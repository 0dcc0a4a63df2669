import { Drawer } from "@mantine/core";
import { useDisclosure, useHotkeys } from "@mantine/hooks";
import { type ReactNode, useEffect, useMemo } from "react";
import { OutdatedBanner } from "@/features/live/OutdatedBanner";
import { useLiveUpdates } from "@/features/live/useLiveUpdates";
import { useOutdated } from "@/features/live/useOutdated";
import { Palette } from "@/features/palette/Palette";
import { keepFocus } from "./keepFocus";
import classes from "./Shell.module.css";
import { Sidebar } from "./Sidebar";
import { ShellContext } from "./shellContext";

export function Shell({ username, children }: { username: string; children: ReactNode }): ReactNode {
  const connection = useLiveUpdates();
  const outdated = useOutdated();
  const [drawerOpen, drawer] = useDisclosure();
  const [paletteOpen, palette] = useDisclosure();
  useHotkeys([["mod+K", palette.toggle]], []);
  useEffect(keepFocus, []);
  const controls = useMemo(
    () => ({ connection, openNavigation: drawer.open, openPalette: palette.open }),
    [connection, drawer.open, palette.open],
  );

  return (
    <ShellContext value={controls}>
      <div className={classes.shell} data-outdated={outdated && true}>
        <div className={classes.rail}>
          <a className={classes.skip} href="#content">
            Skip to content
          </a>
          <Sidebar username={username} />
        </div>
        <main id="content" className={classes.main} tabIndex={-1}>
          {children}
          <OutdatedBanner />
        </main>
      </div>
      <Drawer.Root opened={drawerOpen} onClose={drawer.close} size={272}>
        <Drawer.Overlay />
        <Drawer.Content aria-label="Navigation" bg="var(--canvas)">
          <Sidebar username={username} onLeave={drawer.close} />
        </Drawer.Content>
      </Drawer.Root>
      <Palette opened={paletteOpen} onClose={palette.close} />
    </ShellContext>
  );
}
