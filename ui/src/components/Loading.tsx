import { Skeleton, Stack, VisuallyHidden } from "@mantine/core";
import type { ReactNode } from "react";

const BAR_WIDTHS = ["32%", "100%", "84%", "92%", "68%"];

export function Loading({ subject }: { subject: string }): ReactNode {
  return (
    <Stack role="status" gap={18} p="var(--gutter)">
      <VisuallyHidden>Loading {subject}</VisuallyHidden>
      {BAR_WIDTHS.map((width) => (
        <Skeleton key={width} h={14} w={width} opacity={0.6} />
      ))}
    </Stack>
  );
}
