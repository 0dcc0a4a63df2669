import { NativeSelect, SimpleGrid, Stack, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { createRule, refreshAlerts, replaceRule } from "@/api/alerts";
import type { AlertRule, RuleDefinition } from "@/api/schema.gen";
import { DurationField } from "@/components/DurationField";
import { EditDialog } from "@/features/changes/EditDialog";
import { SEVERITIES } from "@/features/findings/Headline";
import { ScopeFields, useManageableScopes } from "../ScopeFields";
import { ChannelChoice } from "./ChannelChoice";
import { ConditionFields } from "./ConditionFields";
import { RuleMatches } from "./RuleMatches";
import classes from "./Rules.module.css";
import { definitionOf, draftOf, newRule, type RuleDraft, watched } from "./ruleDraft";

interface RuleDialogProps {
  /** With none, one is created. */
  rule?: AlertRule;
  /** What a new rule starts as. */
  proposal?: RuleDefinition;
  onClose(): void;
}

export function RuleDialog({ rule, proposal, onClose }: RuleDialogProps): ReactNode {
  const [widest = {}] = useManageableScopes();
  const [edited, setEdited] = useState<RuleDraft>();
  const draft = edited ?? draftOf(rule?.definition ?? proposal ?? newRule(widest));
  const edit = (change: Partial<RuleDraft>) => setEdited({ ...draft, ...change });
  const definition = definitionOf(draft);
  return (
    <EditDialog
      title={rule ? `Edit the rule ${rule.definition.name}` : "New rule"}
      change={rule ? replaceRule(rule.id, definition) : createRule(definition)}
      confirmLabel={rule ? "Save rule" : "Create rule"}
      width={920}
      refresh={refreshAlerts}
      onClose={onClose}
    >
      <div className={classes.editor}>
        <Stack>
          <TextInput
            label="Name"
            placeholder="The title of its notifications"
            required
            pattern=".*\S.*"
            data-autofocus
            value={draft.name}
            onChange={({ target }) => edit({ name: target.value })}
          />
          <ConditionFields draft={draft} onChange={edit} />
          <ScopeFields value={draft} of={watched(draft)} onChange={edit} />
          <SimpleGrid cols={{ base: 1, xs: 2 }}>
            <DurationField
              label="Lasting"
              min={0}
              maxDays={7}
              value={draft.duration}
              onChange={(duration) => edit({ duration })}
            />
            <NativeSelect
              label="Severity"
              data={[
                { value: "", label: draft.type === "threshold" ? "Default: warning" : "The finding's own" },
                ...Object.entries(SEVERITIES).map(([value, label]) => ({ value, label })),
              ]}
              value={draft.severity}
              onChange={({ target }) => edit({ severity: target.value as RuleDraft["severity"] })}
            />
          </SimpleGrid>
          <ChannelChoice value={draft.channelIds} onChange={(channelIds) => edit({ channelIds })} />
        </Stack>
        <RuleMatches draft={draft} />
      </div>
    </EditDialog>
  );
}
