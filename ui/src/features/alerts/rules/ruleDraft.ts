import type {
  AlertCondition,
  AlertMetric,
  AlertScope,
  Category,
  Comparison,
  FindingKind,
  RuleDefinition,
  Severity,
} from "@/api/schema.gen";
import { type Span, secondsOf, spanOf } from "@/format/span";
import { type Measured, measuredBy } from "./wording";

/** It has the fields of every type of condition, so that a look at another type loses nothing. */
export interface RuleDraft {
  name: string;
  type: AlertCondition["type"];
  metric: AlertMetric;
  comparison: Comparison;
  value: string;
  kinds: FindingKind[];
  atLeast: Severity;
  categories: Category[];
  scope: AlertScope;
  queues: string;
  duration: Span;
  severity: Severity | "";
  channelIds: string[];
  enabled: boolean;
}

export function newRule(scope: AlertScope): RuleDefinition {
  const condition = { type: "threshold", metric: "depth", comparison: "above", value: 1000 } as const;
  return { name: "", condition, scope, durationSeconds: 300 };
}

export function draftOf({ condition, ...rule }: RuleDefinition): RuleDraft {
  return {
    metric: "depth",
    comparison: "above",
    kinds: [],
    atLeast: "warning",
    categories: [],
    ...condition,
    value: condition.type === "threshold" ? String(condition.value) : "",
    name: rule.name,
    scope: rule.scope ?? {},
    queues: rule.queues ?? "",
    duration: spanOf(rule.durationSeconds ?? 0),
    severity: rule.severity ?? "",
    channelIds: rule.channelIds ?? [],
    enabled: rule.enabled ?? true,
  };
}

export const watched = ({ type, metric }: RuleDraft): Measured =>
  type === "threshold" ? measuredBy(metric) : "queue";

/** What must be filled in before the rule can be tried. */
export function gapIn({ type, value, kinds }: RuleDraft): string | undefined {
  if (type === "threshold" && value.trim() === "") return "Enter a value.";
  return type === "finding" && kinds.length === 0 ? "Choose at least one finding." : undefined;
}

export function definitionOf(draft: RuleDraft): RuleDefinition {
  const { name, metric, comparison, kinds, atLeast, categories, scope, channelIds, enabled } = draft;
  const conditions: Record<RuleDraft["type"], AlertCondition> = {
    threshold: { type: "threshold", metric, comparison, value: Number(draft.value) },
    finding: { type: "finding", kinds },
    incident: { type: "incident", atLeast, categories },
  };
  return {
    name,
    condition: conditions[draft.type],
    scope,
    queues: watched(draft) === "node" ? "" : draft.queues,
    durationSeconds: secondsOf(draft.duration),
    severity: draft.severity || null,
    channelIds,
    enabled,
  };
}
