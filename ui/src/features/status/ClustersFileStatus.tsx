import type { ReactNode } from "react";
import type { ClustersFile, WorkerStatus } from "@/api/schema.gen";
import { Ago } from "@/components/Ago";
import { FaultNotice } from "@/components/Failure";
import { Panel, PanelRow, Section } from "@/components/Page";
import { type Look, Status } from "@/components/Status";
import { workerName } from "./workerName";

function lookOf({ fault, readerId }: ClustersFile): Look {
  if (!readerId) return { tone: "warning", label: "No worker reads it" };
  return fault ? { tone: "warning", label: "Invalid" } : { tone: "ok", label: "Applied" };
}

function Consequence({ validAt }: ClustersFile): ReactNode {
  if (!validAt) return "It has never been valid, so nothing in it is applied.";
  return (
    <>
      Clusters stay as they were when it was last valid, <Ago time={validAt} />.
    </>
  );
}

interface ClustersFileStatusProps {
  file: ClustersFile;
  workers: WorkerStatus[];
}

export function ClustersFileStatus({ file, workers }: ClustersFileStatusProps): ReactNode {
  const reader = workers.find(({ id }) => id === file.readerId);
  const { tone, label } = lookOf(file);
  return (
    <Section title="Clusters file">
      <Panel>
        <PanelRow
          title={file.path}
          description={
            <>
              Checked <Ago time={file.checkedAt} />
              {reader && ` by ${workerName(reader, workers)}`}. {file.fault && <Consequence {...file} />}
            </>
          }
          detail={file.fault && <FaultNotice fault={file.fault} />}
        >
          <Status tone={tone}>{label}</Status>
        </PanelRow>
      </Panel>
      {file.watchFaults.map((fault) => (
        <FaultNotice key={fault.detail} fault={fault} />
      ))}
    </Section>
  );
}
