import { Button } from "@mantine/core";
import { type LucideIcon, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Blank } from "@/components/Blank";
import { Page, Section } from "@/components/Page";
import { useCluster } from "@/features/cluster/clusterContext";
import { useMay } from "@/features/permissions/usePermissions";
import { useTitle } from "@/features/shell/useTitle";
import { useView } from "@/routes/useView";
import classes from "./Captures.module.css";
import { readCaptureView } from "./captureView";
import { RoleNotice } from "./RoleNotice";

interface TappingListProps {
  title: string;
  /** What one is, such as "capture". */
  noun: string;
  description: string;
  /** Shown in place of the list while there is none. */
  empty: { icon: LucideIcon; title: string; text: string } | false;
  dialog(onClose: () => void): ReactNode;
  after?: ReactNode;
  children: ReactNode;
}

/** The page around a list of things that put taps on brokers, with the way to a new one. */
export function TappingList({
  title,
  noun,
  description,
  empty,
  dialog,
  after,
  children,
}: TappingListProps): ReactNode {
  useTitle(title, useCluster().name);
  const { view, onChange } = useView(readCaptureView);
  const mayManage = useMay()("captures.manage");
  const create = mayManage && (
    <Button
      variant={empty ? "filled" : undefined}
      leftSection={<Plus size={14} />}
      onClick={() => onChange({ create: true })}
    >
      New {noun}
    </Button>
  );
  const forbidden = !mayManage && (
    <p className={classes.quiet}>
      Making or removing one needs the permission <code>captures.manage</code>.
    </p>
  );
  return (
    <Page>
      {mayManage && <RoleNotice />}
      {empty ? (
        <Blank icon={empty.icon} title={empty.title} action={create}>
          <p>{empty.text}</p>
          {forbidden}
        </Blank>
      ) : (
        <Section title={title} description={description} action={create}>
          {children}
          {forbidden}
        </Section>
      )}
      {after}
      {mayManage && view.create && dialog(() => onChange({ create: undefined }))}
    </Page>
  );
}
