import { Loader } from "@mantine/core";
import type { ReactNode } from "react";
import type { Message } from "@/api/schema.gen";
import type { NodeHolder } from "@/features/messages/listing";
import { MessageBody } from "./body/MessageBody";
import { MessageFacts } from "./MessageFacts";
import { propertiesOf } from "./propertiesOf";
import { TypedValues } from "./TypedValues";
import classes from "./Viewer.module.css";
import { ViewerSection } from "./ViewerSection";

interface MessageDetailsProps {
  message: Message;
  holder: NodeHolder | undefined;
  /** The rest of the body is on its way. */
  isReading: boolean;
}

function Body({ message, isReading }: Omit<MessageDetailsProps, "holder">): ReactNode {
  if (message.state === "ready" && !isReading) return <MessageBody message={message} />;
  return (
    <ViewerSection title="Body">
      {isReading ? (
        <p role="status" className={classes.reading}>
          <Loader size={14} /> Reading the whole body…
        </p>
      ) : (
        <p>
          The broker gives no body while a message is{" "}
          {message.state === "scheduled" ? "scheduled." : "in flight. Only its consumer can release it."}
        </p>
      )}
    </ViewerSection>
  );
}

export function MessageDetails({ message, holder, isReading }: MessageDetailsProps): ReactNode {
  const properties = propertiesOf(message);
  return (
    <>
      <Body message={message} isReading={isReading} />
      <ViewerSection title="Properties" note={properties.length > 0 && properties.length}>
        {properties.length === 0 ? (
          <p>It has none.</p>
        ) : (
          <div className={classes.content}>
            <TypedValues label="Properties" values={properties} />
          </div>
        )}
      </ViewerSection>
      <ViewerSection title="Headers">
        <MessageFacts message={message} holder={holder} />
      </ViewerSection>
    </>
  );
}
