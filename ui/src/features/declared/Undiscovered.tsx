import { useQuery } from "@tanstack/react-query";
import { Radar } from "lucide-react";
import type { ReactNode } from "react";
import { registrationQuery } from "@/api/clusters";
import { Blank } from "@/components/Blank";
import { Facts } from "@/components/Facts";
import { FaultNotice } from "@/components/Failure";
import { Loaded } from "@/components/Loaded";
import { Page, Panel, PanelBody } from "@/components/Page";
import { useCluster } from "@/features/cluster/clusterContext";
import { useTitle } from "@/features/shell/useTitle";
import classes from "./Declared.module.css";
import { SourceFacts } from "./SourceFacts";

export function Undiscovered(): ReactNode {
  const { id, name } = useCluster();
  useTitle(name);
  return (
    <Loaded query={useQuery(registrationQuery(id))} subject="the cluster's declaration">
      {({ declared }) => (
        <Page narrow>
          <Blank icon={Radar} title="No brokers discovered yet">
            <p>Brokerdeck keeps looking, and this screen fills in as soon as it finds one.</p>
            {declared && (
              <div className={classes.sought}>
                <Panel>
                  <PanelBody>
                    <Facts>
                      <SourceFacts declared={declared} />
                    </Facts>
                  </PanelBody>
                </Panel>
                {declared.fault && <FaultNotice fault={declared.fault} />}
              </div>
            )}
          </Blank>
        </Page>
      )}
    </Loaded>
  );
}
