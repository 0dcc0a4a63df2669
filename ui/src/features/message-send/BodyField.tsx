import { Button, Checkbox, CloseButton, FileButton, Textarea } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { FileUp, Paperclip } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import type { MessageType } from "@/api/schema.gen";
import { ErrorNotice } from "@/components/Failure";
import { Segments } from "@/components/Segments";
import { formatBytes } from "@/format/numbers";
import { attachFile } from "./attachFile";
import { keepLineEndings, type MessageDraft } from "./messageDraft";
import classes from "./Send.module.css";

const TYPE_NAMES: Record<MessageType, string> = {
  text: "Text",
  bytes: "Bytes",
  map: "Map",
  stream: "Stream",
  object: "Java object",
  raw: "Raw",
};

interface BodyFieldProps {
  draft: MessageDraft;
  onChange(change: Partial<MessageDraft>): void;
}

export function BodyField({ draft, onChange }: BodyFieldProps): ReactNode {
  const { type, text, isBase64, attachment } = draft;
  // The other types are offered only to keep the type of a message that is resent.
  const [types] = useState(() => [...new Set<MessageType>(["text", "bytes", type])]);
  const forgetFile = useRef<() => void>(null);
  const attach = useMutation({
    mutationFn: attachFile,
    onSuccess: (file) => onChange({ attachment: file }),
    onSettled: () => forgetFile.current?.(),
  });

  return (
    <div className={classes.group}>
      <div className={classes.groupHeading}>
        <h3>Body</h3>
        <Segments
          label="Type"
          options={types.map((each) => [each, TYPE_NAMES[each]] as const)}
          value={type}
          onChange={(next) => onChange({ type: next })}
        />
        {type === "bytes" && !attachment && (
          <Checkbox
            label="Written in base64"
            checked={isBase64}
            onChange={({ target }) => onChange({ isBase64: target.checked })}
          />
        )}
        <FileButton resetRef={forgetFile} onChange={(file) => file && attach.mutate(file)}>
          {(props) => (
            <Button {...props} variant="subtle" leftSection={<FileUp size={14} />} loading={attach.isPending}>
              Use a file
            </Button>
          )}
        </FileButton>
      </div>
      {attachment ? (
        <div className={classes.attachment}>
          <Paperclip size={14} />
          <b>{attachment.name}</b>
          <span>
            {attachment.body === null ? "none" : `${formatBytes(attachment.size)}, sent byte for byte`}
          </span>
          <CloseButton
            aria-label="Write the body instead"
            onClick={() => onChange({ attachment: undefined })}
          />
        </div>
      ) : (
        <Textarea
          aria-label="Body"
          classNames={{ input: classes.code }}
          rows={6}
          resize="vertical"
          placeholder={type === "bytes" ? (isBase64 ? "aGVsbG8=" : "Sent as its UTF-8 bytes") : undefined}
          value={text}
          onChange={({ target }) => onChange({ text: keepLineEndings(text, target.value) })}
          autoCapitalize="none"
          spellCheck={false}
          data-autofocus
        />
      )}
      <ErrorNotice error={attach.error} />
    </div>
  );
}
