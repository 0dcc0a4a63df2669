import type { ChannelName } from "@/api/schema.gen";

/** As on the server: the default channels stand in if none of a rule's own is on. */
export function recipients(channelIds: string[] = [], channels: ChannelName[]): ChannelName[] {
  const on = channels.filter(({ enabled }) => enabled);
  const own = on.filter(({ id }) => channelIds.includes(id));
  return own.length > 0 ? own : on.filter((channel) => channel.default);
}
