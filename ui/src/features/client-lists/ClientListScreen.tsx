import { useParams } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { NotFound } from "@/features/shell/NotFound";
import { ClientList } from "./ClientList";
import { CONNECTIONS, CONSUMERS, PRODUCERS, SESSIONS } from "./kinds";

/** Keyed, so that one list's rows are never left under another's columns. */
const SCREENS = [
  <ClientList key="connections" kind={CONNECTIONS} />,
  <ClientList key="sessions" kind={SESSIONS} />,
  <ClientList key="consumers" kind={CONSUMERS} />,
  <ClientList key="producers" kind={PRODUCERS} />,
];

export function ClientListScreen(): ReactNode {
  const { list } = useParams({ from: "/clusters/$clusterId/clients/$list" });
  return SCREENS.find(({ key }) => key === list) ?? <NotFound subject="list" />;
}
