import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { rulesQuery } from "@/api/alerts";
import { Notice } from "@/components/Notice";
import { useMayEverywhere, useMaySomewhere } from "@/features/permissions/usePermissions";
import { LinkButton } from "@/features/shell/LinkButton";
import { countOf } from "@/format/numbers";
import { recipients } from "./reach";
import { useChannels } from "./useChannels";

const NAMED_RULES = 4;

/** Says when an alert would wake nobody. The Channels screen needs no way to itself, and shows failures in its rows. */
export function ReachNotices({ atChannels }: { atChannels?: boolean }): ReactNode {
  const channels = useChannels();
  const rules = useQuery({ ...rulesQuery, enabled: useMaySomewhere()("cluster.read") }).data ?? [];
  const mayConfigure = useMayEverywhere()("settings.manage");
  if (!channels) return null;
  const on = channels.filter(({ enabled }) => enabled);
  const unheard = rules
    .map(({ definition }) => definition)
    .filter(({ enabled, channelIds }) => enabled && recipients(channelIds, channels).length === 0)
    .map(({ name }) => name);
  const failing = atChannels ? [] : on.filter(({ lastError }) => lastError);
  const action = mayConfigure && !atChannels && (
    <LinkButton to="/alerts/channels" search={channels.length === 0 ? { create: true } : {}}>
      {channels.length === 0 ? "Add a channel" : "Open channels"}
    </LinkButton>
  );
  return (
    <>
      {on.length === 0 && (
        <Notice
          tone="critical"
          title={`Alerts reach nobody: ${channels.length === 0 ? "there is no channel" : "every channel is off"}.`}
          action={action}
        >
          <p>
            They show in this console, and nobody is woken.{" "}
            {!mayConfigure && "Ask an administrator for a channel."}
          </p>
        </Notice>
      )}
      {on.length > 0 && unheard.length > 0 && (
        <Notice
          tone="warning"
          title={`Alerts of ${countOf(unheard.length, "rule")} reach nobody.`}
          action={action}
        >
          <p>
            Make a channel a default, or name one in {unheard.slice(0, NAMED_RULES).join(", ")}
            {unheard.length > NAMED_RULES && ` and ${unheard.length - NAMED_RULES} more`}.
          </p>
        </Notice>
      )}
      {failing.length > 0 && (
        <Notice
          tone="warning"
          title={`The last notification to ${failing.map(({ name }) => name).join(", ")} did not get through.`}
          action={action}
        >
          {failing.length === 1 && <p>{failing[0]?.lastError}</p>}
        </Notice>
      )}
    </>
  );
}
