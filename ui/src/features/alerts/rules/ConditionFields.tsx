import { Checkbox, Group, Input, NativeSelect, SimpleGrid, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import type { AlertMetric, Category, Comparison, FindingKind } from "@/api/schema.gen";
import { Segments } from "@/components/Segments";
import { CATEGORIES, FINDING_KINDS } from "../findingKinds";
import classes from "./Rules.module.css";
import type { RuleDraft } from "./ruleDraft";
import { METRICS, type Measured, measuredBy } from "./wording";

interface FieldsProps {
  draft: RuleDraft;
  onChange(change: Partial<RuleDraft>): void;
}

const metricsOf = (measured: Measured) =>
  (Object.keys(METRICS) as AlertMetric[])
    .filter((metric) => measuredBy(metric) === measured)
    .map((value) => ({ value, label: METRICS[value].label }));

function Threshold({ draft, onChange }: FieldsProps): ReactNode {
  const { unit } = METRICS[draft.metric];
  return (
    <div className={classes.threshold}>
      <NativeSelect
        aria-label="Metric"
        data={[
          { group: "A queue, over all nodes", items: metricsOf("queue") },
          { group: "A node", items: metricsOf("node") },
          { group: "Traced calls, over five minutes", items: metricsOf("expectation") },
        ]}
        value={draft.metric}
        onChange={({ target }) => {
          const metric = target.value as AlertMetric;
          // A count of messages makes no percentage, nor the other way round.
          const isAlike =
            [metric, draft.metric].every((one) => measuredBy(one) === "queue") ||
            METRICS[metric].unit === unit;
          onChange(isAlike ? { metric } : { metric, value: "" });
        }}
      />
      <NativeSelect
        aria-label="Comparison"
        data={["above", "below"]}
        value={draft.comparison}
        onChange={({ target }) => onChange({ comparison: target.value as Comparison })}
      />
      <TextInput
        aria-label="Value"
        type="number"
        step="any"
        required
        min={0}
        max={unit === "%" ? 100 : 1e15}
        rightSection={unit && <span className={classes.unit}>{unit}</span>}
        value={draft.value}
        onChange={({ target }) => onChange({ value: target.value })}
      />
    </div>
  );
}

function Findings({ draft, onChange }: FieldsProps): ReactNode {
  const kinds = Object.entries(FINDING_KINDS);
  return (
    <Checkbox.Group
      aria-label="Findings"
      value={draft.kinds}
      onChange={(ticked) => onChange({ kinds: ticked as FindingKind[] })}
    >
      <div className={classes.kinds}>
        {Object.entries(CATEGORIES).map(([category, heading]) => (
          <fieldset key={category}>
            <legend>{heading}</legend>
            <SimpleGrid cols={{ base: 1, xs: 2 }} verticalSpacing={6}>
              {kinds
                .filter(([, [, own]]) => own === category)
                .map(([kind, [label]]) => (
                  <Checkbox key={kind} value={kind} label={label} required={draft.kinds.length === 0} />
                ))}
            </SimpleGrid>
          </fieldset>
        ))}
      </div>
    </Checkbox.Group>
  );
}

function Incidents({ draft, onChange }: FieldsProps): ReactNode {
  const { risk: _, ...categories } = CATEGORIES;
  return (
    <>
      <Checkbox.Group
        label="About"
        description="With none ticked, any. An incident is a finding that someone should act on now."
        value={draft.categories}
        onChange={(ticked) => onChange({ categories: ticked as Category[] })}
      >
        <Group mt={4}>
          {Object.entries(categories).map(([category, label]) => (
            <Checkbox key={category} value={category} label={label} />
          ))}
        </Group>
      </Checkbox.Group>
      <Checkbox
        label="Only critical incidents"
        checked={draft.atLeast === "critical"}
        onChange={({ target }) => onChange({ atLeast: target.checked ? "critical" : "warning" })}
      />
    </>
  );
}

const FIELDS = { threshold: Threshold, finding: Findings, incident: Incidents };

export function ConditionFields({ draft, onChange }: FieldsProps): ReactNode {
  const Fields = FIELDS[draft.type];
  return (
    <div className={classes.condition}>
      <Input.Wrapper label="Fires on" labelElement="div">
        <Segments<RuleDraft["type"]>
          label="Fires on"
          options={[
            ["threshold", "A threshold"],
            ["finding", "A finding"],
            ["incident", "Any incident"],
          ]}
          value={draft.type}
          onChange={(type) => onChange({ type })}
        />
      </Input.Wrapper>
      <Fields draft={draft} onChange={onChange} />
    </div>
  );
}
