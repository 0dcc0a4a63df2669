import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { signInMethodsQuery } from "@/api/access";
import { clustersQuery } from "@/api/clusters";
import { deleteGroup, groupsQuery, refreshDirectory } from "@/api/directory";
import type { Group } from "@/api/schema.gen";
import { Loaded } from "@/components/Loaded";
import { Notice } from "@/components/Notice";
import { Page, Panel, PanelRow, Section } from "@/components/Page";
import { ChangeButton } from "@/features/changes/ChangeButton";
import { GroupDialog } from "./GroupDialog";
import { describeGrants } from "./grants";

export function Groups(): ReactNode {
  const [editing, setEditing] = useState<{ group?: Group }>();
  const clusters = useQuery(clustersQuery).data;
  const methods = useQuery(signInMethodsQuery).data;
  return (
    <Page narrow>
      <Section
        title="Single sign-on groups"
        description="Members get their group's grants. Who is a member is read at each sign-in."
        action={
          <Button leftSection={<Plus size={14} />} onClick={() => setEditing({})}>
            Add group
          </Button>
        }
      >
        {methods && !methods.sso && (
          <Notice tone="info" title="Single sign-on is not set up, so groups have no members yet.">
            <p>
              Start the server with <code>--oidc-issuer</code> to offer it.
            </p>
          </Notice>
        )}
        <Loaded query={useQuery(groupsQuery)} subject="the groups">
          {(groups) => (
            <Panel>
              {groups.length === 0 && (
                <PanelRow
                  title="No group has grants"
                  description="Until one has, a user from the provider starts with no access."
                />
              )}
              {groups.map((group) => (
                <PanelRow
                  key={group.id}
                  title={group.name}
                  description={describeGrants(group.grants, clusters)}
                >
                  <Button aria-label={`Edit ${group.name}`} onClick={() => setEditing({ group })}>
                    Edit
                  </Button>
                  <ChangeButton
                    verb="Remove"
                    subject={group.name}
                    change={deleteGroup(group.id)}
                    onDone={refreshDirectory}
                  />
                </PanelRow>
              ))}
            </Panel>
          )}
        </Loaded>
      </Section>
      {editing && <GroupDialog {...editing} onClose={() => setEditing(undefined)} />}
    </Page>
  );
}
