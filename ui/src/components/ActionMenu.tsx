import { Menu } from "@mantine/core";
import type { LucideIcon } from "lucide-react";
import { Fragment, type ReactElement, type ReactNode, useId } from "react";

export interface MenuAction {
  label: string;
  icon: LucideIcon;
  /** Comes last, under a rule. */
  destructive?: boolean;
  run(): unknown;
}

/** A menu of actions that open dialogs. `children` is its button, which is left out if there are none. */
export function ActionMenu({
  actions,
  children,
}: {
  actions: MenuAction[];
  children: ReactElement;
}): ReactNode {
  const id = useId();
  const buttonId = `${id}-target`;
  const firstDestructive = actions.findIndex(({ destructive }) => destructive);

  function choose(action: MenuAction): void {
    // A dialog gives the focus back to what had it, and the menu's item will be gone by then.
    document.getElementById(buttonId)?.focus();
    action.run();
  }

  if (actions.length === 0) return null;
  return (
    <Menu
      id={id}
      withInitialFocusPlaceholder={false}
      returnFocus
      portalProps={{ target: "main" }}
      floatingStrategy="fixed"
      transitionProps={{ duration: 0 }}
    >
      <Menu.Target>{children}</Menu.Target>
      <Menu.Dropdown miw={180}>
        {actions.map((action, index) => (
          <Fragment key={action.label}>
            {index > 0 && index === firstDestructive && <Menu.Divider />}
            <Menu.Item
              leftSection={<action.icon size={14} />}
              c={action.destructive ? "var(--critical)" : undefined}
              onClick={() => choose(action)}
            >
              {action.label}
            </Menu.Item>
          </Fragment>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
