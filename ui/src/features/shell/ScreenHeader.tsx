import { ActionIcon } from "@mantine/core";
import { Menu, Search } from "lucide-react";
import { type ReactNode, use } from "react";
import { LiveIndicator } from "@/features/live/LiveIndicator";
import classes from "./Shell.module.css";
import { ShellContext } from "./shellContext";

interface ScreenHeaderProps {
  title: string;
  status?: ReactNode;
  /** Links to the sections of this screen. */
  tabs?: ReactNode;
}

export function ScreenHeader({ title, status, tabs }: ScreenHeaderProps): ReactNode {
  const shell = use(ShellContext);
  return (
    <header className={classes.header}>
      <div className={classes.identity}>
        <ActionIcon hiddenFrom="md" size="lg" aria-label="Open navigation" onClick={shell.openNavigation}>
          <Menu size={18} />
        </ActionIcon>
        <h1>{title}</h1>
        {status}
      </div>
      {tabs && (
        <nav className={classes.tabs} aria-label="Sections">
          {tabs}
        </nav>
      )}
      <div className={classes.trailing}>
        {shell.connection && <LiveIndicator state={shell.connection} />}
        <ActionIcon hiddenFrom="md" size="lg" aria-label="Search" onClick={shell.openPalette}>
          <Search size={17} />
        </ActionIcon>
      </div>
    </header>
  );
}
