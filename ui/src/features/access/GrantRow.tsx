import { ActionIcon, NativeSelect, TextInput } from "@mantine/core";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import type { AccessRole, ClusterSummary, Grant, Permission } from "@/api/schema.gen";
import classes from "./GrantsEditor.module.css";
import { clusterName } from "./grants";

const EVERYWHERE_ONLY: Permission[] = ["settings.manage", "access.manage"];

/** A place is written as its kind, a colon and its name. */
const ENVIRONMENT = "environment:";
const CLUSTER = "cluster:";

export interface GrantDraft {
  key: number;
  grant: Grant;
  /** The environment is typed, since no cluster has it yet. */
  typed?: boolean;
}

interface GrantRowProps {
  draft: GrantDraft;
  /** Counts from 1. */
  position: number;
  roles: AccessRole[];
  clusters: ClusterSummary[];
  autoFocus: boolean;
  onChange(draft: GrantDraft): void;
  onRemove(): void;
}

function placeOf({ grant: { clusterId, environment }, typed }: GrantDraft): string {
  if (typed) return ENVIRONMENT;
  if (clusterId) return CLUSTER + clusterId;
  return environment ? ENVIRONMENT + environment : "";
}

function moved({ key, grant: { role } }: GrantDraft, place: string): GrantDraft {
  if (place.startsWith(CLUSTER)) return { key, grant: { role, clusterId: place.slice(CLUSTER.length) } };
  if (!place) return { key, grant: { role } };
  return { key, grant: { role, environment: place.slice(ENVIRONMENT.length) }, typed: place === ENVIRONMENT };
}

const distinct = (names: (string | null | undefined)[]): string[] => [
  ...new Set(names.filter((name): name is string => Boolean(name))),
];

/** The grant's own place is always offered, or the list would show another than the one that is saved. */
function placesFor({ grant, typed }: GrantDraft, clusters: ClusterSummary[]) {
  const environments = distinct([...clusters.map((c) => c.environment), typed ? null : grant.environment])
    .sort()
    .map((name) => ({ value: ENVIRONMENT + name, label: `In ${name}` }));
  const named = distinct([...clusters.map(({ id }) => id), grant.clusterId])
    .map((id) => ({ value: CLUSTER + id, label: `On ${clusterName(id, clusters)}` }))
    .sort((a, b) => a.label.localeCompare(b.label));
  return [
    { value: "", label: "Everywhere" },
    {
      group: "Environments",
      items: [...environments, { value: ENVIRONMENT, label: "In another environment…" }],
    },
    ...(named.length > 0 ? [{ group: "Clusters", items: named }] : []),
  ];
}

export function GrantRow(props: GrantRowProps): ReactNode {
  const { draft, position, roles, clusters, autoFocus, onChange, onRemove } = props;
  const { grant } = draft;
  const role = roles.find(({ name }) => name === grant.role);
  const place = placeOf(draft);
  const idle = place ? EVERYWHERE_ONLY.filter((permission) => role?.permissions.includes(permission)) : [];
  const edit = (change: Partial<Grant>) => onChange({ ...draft, grant: { ...grant, ...change } });
  return (
    <div className={classes.grant}>
      <NativeSelect
        aria-label={`Role ${position}`}
        autoFocus={autoFocus}
        data={distinct([...roles.map(({ name }) => name), grant.role])}
        value={grant.role}
        onChange={({ target }) => edit({ role: target.value })}
      />
      <NativeSelect
        aria-label={`Place ${position}`}
        data={placesFor(draft, clusters)}
        value={place}
        onChange={({ target }) => onChange(moved(draft, target.value))}
      />
      <ActionIcon aria-label={`Remove grant ${position}`} onClick={onRemove}>
        <X size={14} />
      </ActionIcon>
      {draft.typed && (
        <TextInput
          className={classes.environment}
          aria-label={`Environment ${position}`}
          placeholder="Its name, such as staging"
          autoCapitalize="none"
          required
          pattern=".*\S.*"
          value={grant.environment ?? ""}
          onChange={({ target }) => edit({ environment: target.value })}
        />
      )}
      <p>
        {role?.description} {idle.length > 0 && `Here it does not give ${idle.join(" or ")}.`}
      </p>
    </div>
  );
}
