import { Button } from "@mantine/core";
import { createLink } from "@tanstack/react-router";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

function Anchor({
  icon: Icon,
  ...props
}: Omit<ComponentProps<"a">, "color"> & { icon?: LucideIcon }): ReactNode {
  return <Button component="a" leftSection={Icon && <Icon size={14} />} {...props} />;
}

/** A link to another screen that looks like a button. */
export const LinkButton = createLink(Anchor);
