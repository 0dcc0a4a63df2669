import { useQuery } from "@tanstack/react-query";
import { channelNamesQuery, channelsQuery } from "@/api/channels";
import type { ChannelActivity, ChannelName } from "@/api/schema.gen";
import { useMayEverywhere, useMaySomewhere } from "@/features/permissions/usePermissions";

/** As much of the channels as the user may know, which may be nothing. */
export function useChannels(): (ChannelName & Partial<ChannelActivity>)[] | undefined {
  const mayConfigure = useMayEverywhere()("settings.manage");
  const mayName = useMaySomewhere()("cluster.read") && !mayConfigure;
  const whole = useQuery({ ...channelsQuery, enabled: mayConfigure }).data?.items;
  const names = useQuery({ ...channelNamesQuery, enabled: mayName }).data;
  if (mayConfigure) return whole;
  return mayName ? names : undefined;
}
