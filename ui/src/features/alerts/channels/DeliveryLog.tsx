import { Button, Group } from "@mantine/core";
import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { deliveriesQuery } from "@/api/channels";
import type { Delivery, DeliveryState } from "@/api/schema.gen";
import { SelectFilter } from "@/components/grid/SelectFilter";
import { Loaded } from "@/components/Loaded";
import { Moment } from "@/components/Moment";
import { Panel, PanelRow, Section } from "@/components/Page";
import { Status, type Tone } from "@/components/Status";
import { countOf, formatCount } from "@/format/numbers";
import { formatMoment } from "@/format/time";
import { parseSearch } from "@/routes/searchParams";
import { useView } from "@/routes/useView";
import { DELIVERY_STATES, readAlertView } from "../alertView";
import { useChannels } from "../useChannels";
import classes from "./DeliveryLog.module.css";

const LOOKS: Record<DeliveryState, [label: string, tone: Tone]> = {
  pending: ["Waiting", "warning"],
  delivered: ["Delivered", "ok"],
  failed: ["Failed", "critical"],
  cancelled: ["Cancelled", "idle"],
};

function whatNext({ state, attempts, nextAttemptAt }: Delivery): string | undefined {
  if (state === "cancelled") return "Its channel was turned off or deleted first.";
  if (state !== "pending") return undefined;
  if (!nextAttemptAt) return "It waits for an earlier one of its rule.";
  return attempts > 0 ? `Next attempt: ${formatMoment(nextAttemptAt)}.` : undefined;
}

function Entry({ delivery }: { delivery: Delivery }): ReactNode {
  const { ruleName, clusterName, channelName, firingCount, resolvedCount, createdAt, lastError } = delivery;
  const [label, tone] = LOOKS[delivery.state];
  const { pathname, search } = new URL(delivery.path, location.origin);
  const counts = Object.entries({ firing: firingCount, resolved: resolvedCount })
    .filter(([, count]) => count > 0)
    .map(([state, count]) => `${formatCount(count)} ${state}`);
  const next = whatNext(delivery);
  return (
    <li className={classes.entry}>
      <Moment time={createdAt} />
      <p>
        <Link to={pathname} search={parseSearch(search)} preload={false}>
          {ruleName}: {counts.join(", ")}
        </Link>{" "}
        on {clusterName}
      </p>
      <p className={classes.channel}>To {channelName}</p>
      <Status tone={tone}>{label}</Status>
      <p className={classes.attempts}>
        {delivery.attempts > 0 ? countOf(delivery.attempts, "attempt") : "Not tried"}
      </p>
      {(lastError ?? next) && (
        <p className={classes.trouble}>
          {lastError && <span>{lastError}</span>} {next}
        </p>
      )}
    </li>
  );
}

export function DeliveryLog(): ReactNode {
  const { view, onChange } = useView(readAlertView);
  const criteria = { channelId: view.channel, state: view.delivery };
  const query = useInfiniteQuery({ ...deliveriesQuery(criteria), placeholderData: keepPreviousData });
  const deliveries = query.data?.pages.flatMap(({ items }) => items) ?? [];
  const channels = new Map([
    ...deliveries.flatMap(({ channelId, channelName }) =>
      channelId ? [[channelId, channelName] as const] : [],
    ),
    ...(useChannels() ?? []).map(({ id, name }) => [id, name] as const),
  ]);
  return (
    <Section
      title="Delivery log"
      description="The notifications of the last 30 days, newest first. Tests are not listed."
    >
      <Group gap={8}>
        <SelectFilter
          label="Channel"
          options={[...channels].sort(([, a], [, b]) => a.localeCompare(b))}
          value={view.channel}
          onChange={(channel) => onChange({ channel })}
        />
        <SelectFilter
          label="Result"
          options={DELIVERY_STATES.map((state) => [state, LOOKS[state][0]])}
          value={view.delivery}
          onChange={(delivery) => onChange({ delivery })}
        />
      </Group>
      <Loaded query={query} subject="the delivery log">
        {() => (
          <Panel>
            {deliveries.length === 0 ? (
              <PanelRow
                title={(view.channel ?? view.delivery) ? "No delivery matches" : "Nothing has been sent"}
              />
            ) : (
              <ul>
                {deliveries.map((delivery) => (
                  <Entry key={delivery.id} delivery={delivery} />
                ))}
              </ul>
            )}
            {query.hasNextPage && (
              <Group justify="center" p={4}>
                <Button
                  variant="subtle"
                  loading={query.isFetchingNextPage}
                  onClick={() => query.fetchNextPage()}
                >
                  Show older
                </Button>
              </Group>
            )}
          </Panel>
        )}
      </Loaded>
    </Section>
  );
}
