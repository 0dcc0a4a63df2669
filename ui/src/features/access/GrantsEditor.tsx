import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { clustersQuery } from "@/api/clusters";
import { rolesQuery } from "@/api/directory";
import type { Grant } from "@/api/schema.gen";
import { ErrorNotice } from "@/components/Failure";
import { type GrantDraft, GrantRow } from "./GrantRow";
import classes from "./GrantsEditor.module.css";

export const FIRST_GRANT: Grant = { role: "viewer" };

interface GrantsEditorProps {
  /** Read once. */
  initial: Grant[];
  /** What having no grant means here. */
  whenEmpty: string;
  onChange(grants: Grant[]): void;
}

/** The grants of a user, a group or a token: each a role, everywhere, in an environment or on a cluster. */
export function GrantsEditor({ initial, whenEmpty, onChange }: GrantsEditorProps): ReactNode {
  const roles = useQuery(rolesQuery);
  const clusters = useQuery(clustersQuery);
  const [drafts, setDrafts] = useState<GrantDraft[]>(() => initial.map((grant, key) => ({ key, grant })));
  const [added, setAdded] = useState<number>();
  const addButton = useRef<HTMLButtonElement>(null);

  function update(next: GrantDraft[]): void {
    setDrafts(next);
    onChange(next.map(({ grant }) => grant));
  }

  function add(): void {
    const key = (drafts.at(-1)?.key ?? 0) + 1;
    setAdded(key);
    update([...drafts, { key, grant: FIRST_GRANT }]);
  }

  return (
    <fieldset className={classes.editor}>
      <legend>Grants</legend>
      {drafts.length === 0 && <p>{whenEmpty}</p>}
      {drafts.map((draft, index) => (
        <GrantRow
          key={draft.key}
          draft={draft}
          position={index + 1}
          roles={roles.data ?? []}
          clusters={clusters.data ?? []}
          autoFocus={draft.key === added}
          onChange={(edited) => update(drafts.with(index, edited))}
          onRemove={() => {
            addButton.current?.focus();
            update(drafts.toSpliced(index, 1));
          }}
        />
      ))}
      <ErrorNotice error={roles.error ?? clusters.error} />
      <Button ref={addButton} leftSection={<Plus size={14} />} onClick={add}>
        Add a grant
      </Button>
    </fieldset>
  );
}
