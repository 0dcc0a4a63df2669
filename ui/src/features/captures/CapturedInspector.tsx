import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Send, TextSearch } from "lucide-react";
import { type ReactNode, useState } from "react";
import { capturedQuery } from "@/api/captures";
import { Loaded } from "@/components/Loaded";
import { Inspector } from "@/features/client-lists/Inspector";
import { useCluster } from "@/features/cluster/clusterContext";
import { MessageDetails } from "@/features/message-viewer/MessageDetails";
import { Allowed } from "@/features/permissions/Allowed";
import { idTerm } from "@/features/search/terms";
import { LinkButton } from "@/features/shell/LinkButton";
import { ResendDialog } from "./ResendDialog";

interface CapturedInspectorProps {
  captureId: string;
  id: string;
  /** In place of the link to the search. */
  link?: ReactNode;
  onClose(): void;
}

/** One captured message, with all of its body that is stored. */
export function CapturedInspector({ captureId, id, link, onClose }: CapturedInspectorProps): ReactNode {
  const clusterId = useCluster().id;
  const query = useQuery(capturedQuery({ id: clusterId, captureId }, id));
  const [resending, setResending] = useState(false);
  const captured = query.data;
  const messageId = captured?.message.properties.NATIVE_MESSAGE_ID ?? captured?.message.userId;
  const search = typeof messageId === "string" && (
    <LinkButton
      icon={TextSearch}
      to="/clusters/$clusterId/search"
      params={{ clusterId }}
      search={{ q: idTerm(messageId) }}
    >
      Where is it now?
    </LinkButton>
  );
  return (
    <Inspector
      label="Message"
      title={`Captured message ${id}`}
      onClose={onClose}
      note={captured && <span>on {captured.message.nodeName}</span>}
      actions={
        captured && (
          <>
            {link ?? search}
            <Allowed to="messages.send">
              <Button
                leftSection={<Send size={14} />}
                disabled={captured.message.bodyTruncated}
                onClick={() => setResending(true)}
              >
                Resend
              </Button>
            </Allowed>
          </>
        )
      }
    >
      <Loaded query={query} subject="this message">
        {({ message }) => <MessageDetails key={id} message={message} holder={undefined} isReading={false} />}
      </Loaded>
      {resending && captured && (
        <ResendDialog captureId={captureId} messages={[captured]} onClose={() => setResending(false)} />
      )}
    </Inspector>
  );
}
