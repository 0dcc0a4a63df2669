import { useQuery } from "@tanstack/react-query";
import { TextSearch } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import type { BodySample, FlowDetail } from "@/api/schema.gen";
import { type ExpectationPath, tracedFlowQuery } from "@/api/tracing";
import { FactList } from "@/components/Facts";
import { FaultNotice } from "@/components/Failure";
import { Loaded } from "@/components/Loaded";
import { Notice } from "@/components/Notice";
import { Inspector } from "@/features/client-lists/Inspector";
import { ContentView } from "@/features/message-viewer/body/ContentView";
import { contentOf } from "@/features/message-viewer/body/MessageBody";
import { ViewerSection } from "@/features/message-viewer/ViewerSection";
import { idTerm } from "@/features/search/terms";
import { LinkButton } from "@/features/shell/LinkButton";
import { formatBytes } from "@/format/numbers";
import { formatInstant } from "@/format/time";
import { Timeline } from "./Timeline";
import { FlowTags } from "./TraceMarks";
import { formatLatency, OUTCOMES } from "./wording";

function Sample({ title, sample }: { title: string; sample: BodySample }): ReactNode {
  const content = useMemo(() => contentOf(sample), [sample]);
  const size = content.bytes.length;
  return (
    <ViewerSection title={title} note={size > 0 && `${content.isCut ? "first " : ""}${formatBytes(size)}`}>
      {size > 0 ? (
        <ContentView content={content}>{null}</ContentView>
      ) : (
        <p>{content.isCut ? "None of it is kept." : "It is empty."}</p>
      )}
    </ViewerSection>
  );
}

function Story({ flow }: { flow: FlowDetail }): ReactNode {
  const {
    state,
    reason,
    ambiguous,
    inferred,
    late,
    revisedFrom,
    latencyMillis,
    remedy,
    request,
    reply,
    requestBody,
    replyBody,
  } = flow;
  const { label, tone, meaning } = OUTCOMES[state];
  const code = (text: string | null | undefined): ReactNode => text && <code>{text}</code>;
  return (
    <>
      <Notice
        tone={late ? "warning" : tone}
        title={latencyMillis == null ? label : `${label} in ${formatLatency(latencyMillis)}`}
      >
        <p>{reason ?? (late ? "The reply came after the deadline." : meaning)}</p>
        {ambiguous && <p>It cannot be told from other calls, so it is left out of the percentiles.</p>}
        {inferred && !ambiguous && <p>This is inferred, and was not seen directly.</p>}
        {revisedFrom && <p>It read “{OUTCOMES[revisedFrom].label}” until later evidence came.</p>}
      </Notice>
      <ViewerSection title="Timeline">
        <Timeline flow={flow} />
      </ViewerSection>
      {remedy && <FaultNotice fault={remedy} tone="info" />}
      {requestBody && <Sample title="Request body" sample={requestBody} />}
      {replyBody && <Sample title="Reply body" sample={replyBody} />}
      <ViewerSection title="Details">
        <FactList
          facts={{
            Started: formatInstant(flow.startedAt),
            "Request id": code(request?.messageId),
            "Correlation id": code((request ?? reply)?.correlationId),
            "Reply to": code(flow.replyTo),
            "Reply id": code(reply?.messageId),
            Bodies: !requestBody && !replyBody && "Kept only for the latest flows of each outcome",
          }}
        />
      </ViewerSection>
    </>
  );
}

/** One call: its verdict and why, what happened when, and what it carried. */
export function FlowInspector({
  path,
  id,
  onClose,
}: {
  path: ExpectationPath;
  id: number;
  onClose(): void;
}): ReactNode {
  const query = useQuery(tracedFlowQuery(path, id));
  const messageId = query.data?.request?.messageId;
  return (
    <Inspector
      label="Flow"
      title={`Flow ${id}`}
      note={query.data && <FlowTags flow={query.data} />}
      onClose={onClose}
      actions={
        messageId && (
          <LinkButton
            icon={TextSearch}
            to="/clusters/$clusterId/search"
            params={{ clusterId: path.id }}
            search={{ q: idTerm(messageId) }}
          >
            Search for the request
          </LinkButton>
        )
      }
    >
      <Loaded query={query} subject="this flow">
        {(flow) => <Story key={id} flow={flow} />}
      </Loaded>
    </Inspector>
  );
}
