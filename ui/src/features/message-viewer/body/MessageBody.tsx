import { Checkbox } from "@mantine/core";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import type { Message } from "@/api/schema.gen";
import { Notice } from "@/components/Notice";
import { formatBytes } from "@/format/numbers";
import { ViewerSection } from "../ViewerSection";
import { BodyActions } from "./BodyActions";
import { bodyBytes, isGzip, readableText } from "./bytes";
import { ContentView } from "./ContentView";
import type { Content } from "./formats";
import { type Inflated, inflate, MAX_INFLATED_BYTES } from "./inflate";

export function contentOf(
  message: Pick<Message, "type" | "body" | "bodyEncoding" | "bodyTruncated">,
): Content {
  const { type, bodyTruncated: isCut } = message;
  const bytes = bodyBytes(message);
  const text = message.bodyEncoding === "text" ? (message.body ?? "") : readableText(bytes, isCut);
  return { type, bytes, text, isCut };
}

function useInflated(body: Content): (Content & Inflated) | undefined {
  const [result, setResult] = useState<{ of: Content; inflated: Content & Inflated }>();
  useEffect(() => {
    if (!isGzip(body.bytes)) return;
    let isCurrent = true;
    void inflate(body.bytes).then(({ bytes, stoppedBy }) => {
      const isCut = stoppedBy !== undefined;
      const text = readableText(bytes, isCut);
      if (isCurrent) setResult({ of: body, inflated: { type: "bytes", bytes, text, isCut, stoppedBy } });
    });
    return () => {
      isCurrent = false;
    };
  }, [body]);
  return result?.of === body ? result.inflated : undefined;
}

function Caveats({ message, inflated }: { message: Message; inflated: Inflated | undefined }): ReactNode {
  const { bodyTruncated, bodyNote, channel, type } = message;
  return (
    <>
      {bodyTruncated && (
        <Notice tone="warning" title="This body is cut">
          <p>{bodyNote} It cannot be downloaded or resent.</p>
        </Notice>
      )}
      {!bodyTruncated && channel === "jolokia" && (
        <Notice tone="info" title="This is the broker's preview">
          <p>{bodyNote} It may not be exact, so it cannot be resent.</p>
        </Notice>
      )}
      {type === "object" && (
        <Notice tone="info" title="A Java object. It is shown as bytes, and never deserialized." />
      )}
      {inflated?.stoppedBy === "limit" && (
        <Notice tone="warning" title={`Only the first ${formatBytes(MAX_INFLATED_BYTES)} are inflated`}>
          <p>Download the body for the rest.</p>
        </Notice>
      )}
      {inflated?.stoppedBy === "damage" && !bodyTruncated && (
        <Notice tone="warning" title="The gzip data is damaged or ends early">
          <p>What could be inflated is shown.</p>
        </Notice>
      )}
    </>
  );
}

export function MessageBody({ message }: { message: Message }): ReactNode {
  const body = useMemo(() => contentOf(message), [message]);
  const [inflates, setInflates] = useState(true);
  const unpacked = useInflated(body);
  const inflated = inflates ? unpacked : undefined;
  const shown = inflated ?? body;
  const size = `${body.isCut ? "first " : ""}${formatBytes(body.bytes.length)}`;
  const growth = inflated && `, inflated to ${formatBytes(inflated.bytes.length)}`;

  return (
    <ViewerSection title="Body" note={body.bytes.length > 0 && `${size}${growth ?? ""}`}>
      <Caveats message={message} inflated={inflated} />
      {body.bytes.length === 0 ? (
        !body.isCut && <p>{message.body == null ? "It has no body." : "The body is empty."}</p>
      ) : (
        <ContentView content={shown}>
          {unpacked && (
            <Checkbox
              label="Inflate gzip"
              checked={inflates}
              onChange={({ target }) => setInflates(target.checked)}
            />
          )}
          <BodyActions message={message} body={body} shown={shown} />
        </ContentView>
      )}
    </ViewerSection>
  );
}
