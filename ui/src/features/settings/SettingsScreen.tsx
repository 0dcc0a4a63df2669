import type { ReactNode } from "react";
import { Page } from "@/components/Page";
import { ScreenHeader } from "@/features/shell/ScreenHeader";
import { useTitle } from "@/features/shell/useTitle";
import { RuntimeSettings } from "./RuntimeSettings";
import { Tokens } from "./Tokens";

export function SettingsScreen(): ReactNode {
  useTitle("Settings");
  return (
    <>
      <ScreenHeader title="Settings" />
      <Page narrow>
        <Tokens />
        <RuntimeSettings />
      </Page>
    </>
  );
}
