import type { ReactNode } from "react";
import type { Cluster } from "@/api/schema.gen";
import { Fact, Facts } from "@/components/Facts";
import { Panel, PanelBody, PanelFooter, Section } from "@/components/Page";

/** Stands in for the form, for someone who may only look and for a declared cluster. */
export function ConnectionSummary({ cluster }: { cluster: Cluster }): ReactNode {
  const note = cluster.declared ? (
    "Change these in the clusters file, or in the Helm values."
  ) : (
    <>
      Changing this cluster needs the permission <code>clusters.manage</code>.
    </>
  );
  return (
    <Section title="Connection">
      <Panel>
        <PanelBody>
          <Facts>
            <Fact label="Name">{cluster.name}</Fact>
            <Fact label="Environment">{cluster.environment ?? "None"}</Fact>
            <Fact label="Broker username">{cluster.username || "None"}</Fact>
            {cluster.origin && <Fact label="Origin header">{cluster.origin}</Fact>}
            {cluster.tls.serverName && <Fact label="TLS server name">{cluster.tls.serverName}</Fact>}
          </Facts>
        </PanelBody>
        <PanelFooter note={note} />
      </Panel>
    </Section>
  );
}
