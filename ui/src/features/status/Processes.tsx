import type { ReactNode } from "react";
import type { Process, Status } from "@/api/schema.gen";
import { Ago } from "@/components/Ago";
import { Absent, Figure } from "@/components/Figures";
import { Notice } from "@/components/Notice";
import { Section } from "@/components/Page";
import { type Heading, RowTitle, SimpleTable } from "@/components/SimpleTable";
import { Tag } from "@/components/Status";
import { UNKNOWN } from "@/format/numbers";

const HEADINGS: Heading[] = [
  { label: "Process" },
  { label: "Address", kind: "text", wide: true },
  { label: "Version", wide: true },
  { label: "Started", wide: true },
  { label: "Clusters owned" },
];

interface ProcessRowProps {
  kind: string;
  process: Process | null | undefined;
  address?: string;
  children: ReactNode;
}

function ProcessRow({ kind, process, address, children }: ProcessRowProps): ReactNode {
  return (
    <tr>
      <th scope="row">
        <RowTitle>
          {process?.host ?? address} <Tag>{kind}</Tag>
        </RowTitle>
      </th>
      <td data-kind="text" data-wide data-quiet>
        {address ?? "The one that answered this page"}
      </td>
      <td data-wide>{process?.version ?? UNKNOWN}</td>
      <td data-wide data-quiet>
        {process ? <Ago time={process.startedAt} /> : UNKNOWN}
      </td>
      <td>{children}</td>
    </tr>
  );
}

export function Processes({ workers, apiNode, database }: Status): ReactNode {
  const pooler = database.bypassesPooler ? " Its pooler is in transaction mode, and is bypassed." : "";
  return (
    <Section
      title="Processes"
      description={`On PostgreSQL ${database.serverVersion}, with schema version ${database.schemaVersion}.${pooler}`}
    >
      {workers.length === 0 && (
        <Notice tone="critical" title="No worker is running">
          Nothing is polled, and no broker can be reached, until one starts.
        </Notice>
      )}
      <SimpleTable label="Processes" headings={HEADINGS}>
        {workers.map(({ id, process, address, clusterIds }) => (
          <ProcessRow key={id} kind="worker" process={process} address={address}>
            <Figure value={clusterIds.length} />
          </ProcessRow>
        ))}
        <ProcessRow kind="API node" process={apiNode}>
          <Absent meaning="Only workers own clusters" />
        </ProcessRow>
      </SimpleTable>
    </Section>
  );
}
