import { createContext } from "react";
import type { ConnectionState } from "@/features/live/connection";

export interface ShellControls {
  connection: ConnectionState | undefined;
  openNavigation(): void;
  openPalette(): void;
}

export const ShellContext = createContext<ShellControls>({
  connection: "connecting",
  openNavigation() {},
  openPalette() {},
});
