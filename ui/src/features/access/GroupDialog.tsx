import { TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { groupsQuery, mapGroup, refreshDirectory } from "@/api/directory";
import type { Group } from "@/api/schema.gen";
import { textFieldsOf } from "@/components/textField";
import { EditDialog } from "@/features/changes/EditDialog";
import { FIRST_GRANT, GrantsEditor } from "./GrantsEditor";

/** With no `group`, one is added. */
export function GroupDialog({ group, onClose }: { group?: Group; onClose(): void }): ReactNode {
  const [draft, setDraft] = useState({ name: group?.name ?? "", grants: group?.grants ?? [FIRST_GRANT] });
  const isTaken = useQuery(groupsQuery).data?.some(({ name }) => name === draft.name);
  return (
    <EditDialog
      title={group ? `Edit the group ${group.name}` : "Add a group"}
      change={mapGroup(draft)}
      confirmLabel="Save group"
      refresh={refreshDirectory}
      onClose={onClose}
    >
      {!group && (
        <TextInput
          label="Group"
          description="Exactly as the provider gives it. A user's page lists theirs."
          error={isTaken && "This group has grants already, and these would replace them."}
          required
          data-autofocus
          {...textFieldsOf(draft, setDraft)("name")}
        />
      )}
      <GrantsEditor
        initial={draft.grants}
        whenEmpty="With none, the group gives its members nothing."
        onChange={(grants) => setDraft({ ...draft, grants })}
      />
    </EditDialog>
  );
}
