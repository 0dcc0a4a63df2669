import { Group } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate, useParams } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { captureQuery, deleteCapture, stopCapture } from "@/api/captures";
import { refreshPolled } from "@/api/polled";
import { Loaded } from "@/components/Loaded";
import { ChangeButton } from "@/features/changes/ChangeButton";
import { useCluster } from "@/features/cluster/clusterContext";
import { NeedsPermission } from "@/features/permissions/NeedsPermission";
import { useMay } from "@/features/permissions/usePermissions";
import { DetailHeader } from "@/features/shell/DetailHeader";
import { useTitle } from "@/features/shell/useTitle";
import { useView } from "@/routes/useView";
import { CapturedMessages } from "./CapturedMessages";
import { CaptureStatus } from "./CaptureMarks";
import { readCaptureView } from "./captureView";
import { TapHealth } from "./TapHealth";
import { TapTabs } from "./TapTabs";
import { isRunning } from "./wording";

export function CaptureScreen(): ReactNode {
  const { clusterId, captureId } = useParams({ from: "/clusters/$clusterId/captures/$captureId" });
  const path = { id: clusterId, captureId };
  const query = useQuery(captureQuery(path));
  const { view } = useView(readCaptureView);
  const navigate = useNavigate();
  const may = useMay();
  useTitle(query.data ? `Capture of ${query.data.pattern}` : "Capture", useCluster().name);
  const list = { to: "/clusters/$clusterId/captures", params: { clusterId } } as const;
  return (
    <Loaded query={query} subject="this capture">
      {(capture) => (
        <>
          <DetailHeader
            parent={
              <Link {...list} activeOptions={{ exact: true }}>
                Captures
              </Link>
            }
            name={capture.pattern}
            marks={<CaptureStatus capture={capture} />}
          >
            <TapTabs label="Capture" first="Messages" />
            {may("captures.manage") && (
              <Group gap={8} wrap="nowrap" flex="none">
                {isRunning(capture.state) && (
                  <ChangeButton
                    verb="Stop"
                    subject="this capture"
                    change={stopCapture(path)}
                    onDone={refreshPolled}
                  />
                )}
                <ChangeButton
                  verb="Delete"
                  subject="this capture"
                  change={deleteCapture(path)}
                  onDone={() => navigate({ ...list, replace: true }).then(refreshPolled)}
                />
              </Group>
            )}
          </DetailHeader>
          {view.view === "taps" ? (
            <TapHealth capture={capture} />
          ) : may("messages.read") ? (
            <CapturedMessages key={captureId} capture={capture} />
          ) : (
            <NeedsPermission permission="messages.read" to="read captured messages" />
          )}
        </>
      )}
    </Loaded>
  );
}
