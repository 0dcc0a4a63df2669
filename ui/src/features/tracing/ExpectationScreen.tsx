import { Group } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate, useParams } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { refreshPolled } from "@/api/polled";
import type { Expectation } from "@/api/schema.gen";
import { deleteExpectation, type ExpectationPath, expectationQuery } from "@/api/tracing";
import { Loaded } from "@/components/Loaded";
import { Page } from "@/components/Page";
import { TapHealth } from "@/features/captures/TapHealth";
import { TapTabs } from "@/features/captures/TapTabs";
import { ChangeButton } from "@/features/changes/ChangeButton";
import { useCluster } from "@/features/cluster/clusterContext";
import { NeedsPermission } from "@/features/permissions/NeedsPermission";
import { useMay } from "@/features/permissions/usePermissions";
import { DetailHeader } from "@/features/shell/DetailHeader";
import { useTitle } from "@/features/shell/useTitle";
import { useView } from "@/routes/useView";
import { AlertMenu } from "./AlertMenu";
import { BrowseSample } from "./BrowseSample";
import { Flows } from "./Flows";
import { Obstacles } from "./Obstacles";
import { Outcomes } from "./Outcomes";
import { ExpectationStatus } from "./TraceMarks";
import { readTraceView } from "./traceView";

function Body({ path, expectation }: { path: ExpectationPath; expectation: Expectation }): ReactNode {
  const { view } = useView(readTraceView).view;
  const mayRead = useMay()("messages.read");
  const { capture } = expectation;
  if (capture && view === "taps") return <TapHealth capture={capture} />;
  const Calls = capture ? Flows : BrowseSample;
  return (
    <Page>
      {capture && <Obstacles expectation={expectation} />}
      {capture && <Outcomes path={path} expectation={expectation} />}
      {mayRead ? (
        <Calls path={path} expectation={expectation} />
      ) : (
        <NeedsPermission permission="messages.read" to="see single calls" />
      )}
    </Page>
  );
}

export function ExpectationScreen(): ReactNode {
  const { clusterId, expectationId } = useParams({ from: "/clusters/$clusterId/tracing/$expectationId" });
  const path = { id: clusterId, expectationId };
  const query = useQuery(expectationQuery(path));
  const navigate = useNavigate();
  const may = useMay();
  useTitle(query.data ? `Tracing of ${query.data.name}` : "Tracing", useCluster().name);
  const list = { to: "/clusters/$clusterId/tracing", params: { clusterId } } as const;
  return (
    <Loaded query={query} subject="this expectation">
      {(expectation) => (
        <>
          <DetailHeader
            parent={
              <Link {...list} activeOptions={{ exact: true }}>
                Tracing
              </Link>
            }
            name={expectation.name}
            marks={<ExpectationStatus expectation={expectation} />}
          >
            {expectation.taps && <TapTabs label="Expectation" first="Calls" />}
            <Group gap={8} wrap="nowrap" flex="none" ml="auto" py={4}>
              {expectation.taps && may("alerts.manage") && <AlertMenu expectation={expectation} />}
              {may("captures.manage") && (
                <ChangeButton
                  verb="Delete"
                  subject="this expectation"
                  change={deleteExpectation(path)}
                  onDone={() => navigate({ ...list, replace: true }).then(refreshPolled)}
                />
              )}
            </Group>
          </DetailHeader>
          <Body key={expectationId} path={path} expectation={expectation} />
        </>
      )}
    </Loaded>
  );
}
