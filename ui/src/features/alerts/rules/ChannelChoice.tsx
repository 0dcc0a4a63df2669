import { Checkbox, Group } from "@mantine/core";
import type { ReactNode } from "react";
import { Notice } from "@/components/Notice";
import { recipients } from "../reach";
import { useChannels } from "../useChannels";

export function ChannelChoice({
  value,
  onChange,
}: {
  value: string[];
  onChange(ids: string[]): void;
}): ReactNode {
  const channels = useChannels();
  if (!channels) return null;
  const defaults = recipients([], channels).map(({ name }) => name);
  return (
    <>
      {channels.length > 0 && (
        <Checkbox.Group
          label="Channels"
          description={defaults.length > 0 && `With none ticked, the default: ${defaults.join(", ")}.`}
          value={value}
          onChange={onChange}
        >
          <Group mt={4} style={{ rowGap: 8, overflowWrap: "anywhere" }}>
            {channels.map(({ id, name, enabled }) => (
              <Checkbox key={id} value={id} label={enabled ? name : `${name} (off)`} />
            ))}
          </Group>
        </Checkbox.Group>
      )}
      {recipients(value, channels).length === 0 && (
        <Notice tone="warning" title="Its alerts would reach nobody.">
          <p>
            {channels.length === 0
              ? "There is no channel yet."
              : "No channel that is on is ticked, or a default."}
          </p>
        </Notice>
      )}
    </>
  );
}
