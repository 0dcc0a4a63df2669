import { ActionIcon } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { ActionMenu } from "@/components/ActionMenu";
import { useCluster } from "./clusterContext";
import { CLUSTER_SECTIONS } from "./sections";

/** Every section at once, for a screen on which the tabs scroll. */
export function SectionMenu(): ReactNode {
  const navigate = useNavigate();
  const params = { clusterId: useCluster().id };
  return (
    <div>
      <ActionMenu
        actions={CLUSTER_SECTIONS.map(({ label, icon, to }) => ({
          label,
          icon,
          run: () => navigate({ to, params }),
        }))}
      >
        <ActionIcon aria-label="All sections">
          <ChevronDown size={16} />
        </ActionIcon>
      </ActionMenu>
    </div>
  );
}
