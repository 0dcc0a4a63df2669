import type { ReactNode } from "react";
import { ScreenHeader } from "@/features/shell/ScreenHeader";
import { useTitle } from "@/features/shell/useTitle";

export function AccessScreen(): ReactNode {
  useTitle("Access");
  return <ScreenHeader title="Access" />;
}
