import type { ReactNode } from "react";
import type { ClustersFile, Declared } from "@/api/schema.gen";
import { Fact, Facts } from "@/components/Facts";
import { FaultNotice } from "@/components/Failure";
import { Panel, PanelBody, Section } from "@/components/Page";
import { formatInstant } from "@/format/time";
import { SourceFacts } from "./SourceFacts";

interface DeclarationProps {
  declared: Declared;
  /** Only someone who may read every cluster is told of it. */
  file: ClustersFile | null | undefined;
}

export function Declaration({ declared, file }: DeclarationProps): ReactNode {
  const { watched, retiredAt, fault } = declared;
  const description = watched
    ? "This cluster is a resource in a namespace that the clusters file watches, so it is read-only here."
    : "This cluster comes from the clusters file, so it is read-only here.";
  return (
    <Section title="Declaration" description={retiredAt ? undefined : description}>
      {file?.fault && <FaultNotice fault={file.fault} />}
      {fault && !retiredAt && <FaultNotice fault={fault} />}
      <Panel>
        <PanelBody>
          <Facts>
            {file && <Fact label={retiredAt ? "Was declared in" : "Declared in"}>{file.path}</Fact>}
            <SourceFacts declared={declared} />
            {retiredAt && <Fact label="Left the file">{formatInstant(retiredAt)}</Fact>}
          </Facts>
        </PanelBody>
      </Panel>
    </Section>
  );
}
