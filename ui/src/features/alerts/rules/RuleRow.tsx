import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { Layers, Send, Server, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { deleteRule, refreshAlerts, replaceRule } from "@/api/alerts";
import { clustersQuery } from "@/api/clusters";
import type { Alert, AlertRule, ChannelName } from "@/api/schema.gen";
import { MoreMenu } from "@/components/MoreMenu";
import { PanelRow } from "@/components/Page";
import { Status, Tag } from "@/components/Status";
import { ConfirmChange } from "@/features/changes/ConfirmChange";
import { SEVERITIES } from "@/features/findings/Headline";
import { formatCount } from "@/format/numbers";
import shared from "../Alerts.module.css";
import { recipients } from "../reach";
import { describeScope } from "../scope";
import { describeRule } from "./wording";

interface RuleRowProps {
  rule: AlertRule;
  /** Its alerts that fire, worst first. */
  firing: Alert[];
  /** `firing` may lack some. */
  isPartial: boolean;
  channels: ChannelName[] | undefined;
  onEdit(): void;
}

export function RuleRow({ rule, firing, isPartial, channels, onEdit }: RuleRowProps): ReactNode {
  const { id, definition, manageable } = rule;
  const { name, enabled, scope, queues, severity, channelIds } = definition;
  const [asking, setAsking] = useState<"turn" | "delete">();
  const clusters = useQuery(clustersQuery).data;
  const told = channels && recipients(channelIds, channels).map((channel) => channel.name);
  const turn = enabled ? "Turn off" : "Turn on";
  const dialog = { onDone: refreshAlerts, onClose: () => setAsking(undefined) };
  return (
    <PanelRow
      title={
        <>
          {name}
          {!enabled && <Tag>off</Tag>}
          {firing[0] && (
            <Link to="/alerts" search={{ rule: id }}>
              <Status tone={firing[0].severity}>
                {isPartial && "At least "}
                {formatCount(firing.length)} firing
              </Status>
            </Link>
          )}
        </>
      }
      description={
        <>
          <p>
            {describeRule(definition)}
            {severity && ` · ${SEVERITIES[severity]}`}
          </p>
          <p className={shared.facts}>
            <span>
              <Server size={12} /> {describeScope(scope, clusters)}
            </span>
            {queues && (
              <span>
                <Layers size={12} /> {queues}
              </span>
            )}
            {told && (
              <span>
                <Send size={12} /> {told.length > 0 ? `To ${told.join(", ")}` : "To nobody"}
              </span>
            )}
          </p>
        </>
      }
    >
      {manageable && (
        <>
          <Button aria-label={`${turn} ${name}`} onClick={() => setAsking("turn")}>
            {turn}
          </Button>
          <Button aria-label={`Edit ${name}`} onClick={onEdit}>
            Edit
          </Button>
          <MoreMenu
            subject={name}
            actions={[{ label: "Delete", icon: Trash2, destructive: true, run: () => setAsking("delete") }]}
          />
          {asking === "turn" && (
            <ConfirmChange
              title={enabled ? `Turn off ${name}, and end its alerts?` : `Turn on ${name}?`}
              change={replaceRule(id, { ...definition, enabled: !enabled })}
              confirmLabel={turn}
              {...dialog}
            />
          )}
          {asking === "delete" && (
            <ConfirmChange
              title={`Delete ${name}?`}
              change={deleteRule(id)}
              confirmLabel="Delete"
              destructive
              {...dialog}
            />
          )}
        </>
      )}
    </PanelRow>
  );
}
