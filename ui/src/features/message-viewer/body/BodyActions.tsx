import { Button } from "@mantine/core";
import { useClipboard } from "@mantine/hooks";
import { Check, Copy, Download } from "lucide-react";
import type { ReactNode } from "react";
import type { Message } from "@/api/schema.gen";
import { saveFile } from "@/components/export/saveFile";
import classes from "../Viewer.module.css";
import { isGzip } from "./bytes";
import { type Content, formatsOf } from "./formats";

const EXTENSIONS = { entries: "json", json: "json", xml: "xml", text: "txt", hex: "bin" };

interface BodyActionsProps {
  message: Message;
  /** As the broker holds it, which is what a download saves. */
  body: Content;
  /** What is on screen, which is what a copy takes. */
  shown: Content;
}

export function BodyActions({ message, body, shown }: BodyActionsProps): ReactNode {
  const clipboard = useClipboard();
  const copyLabel = shown.text === undefined ? "Copy base64" : shown.isCut ? "Copy the start" : "Copy";

  function download(): void {
    const extension = isGzip(body.bytes) ? "gz" : EXTENSIONS[formatsOf(body)[0]];
    saveFile(
      `message-${message.id}.${extension}`,
      new Blob([body.bytes], { type: "application/octet-stream" }),
    );
  }

  return (
    <div className={classes.bodyActions}>
      <Button
        variant="subtle"
        px={8}
        leftSection={clipboard.copied ? <Check size={14} /> : <Copy size={14} />}
        onClick={() => clipboard.copy(shown.text ?? message.body)}
      >
        {clipboard.error ? "The browser refused" : clipboard.copied ? "Copied" : copyLabel}
      </Button>
      <Button
        variant="subtle"
        px={8}
        leftSection={<Download size={14} />}
        disabled={body.isCut}
        onClick={download}
      >
        Download
      </Button>
    </div>
  );
}
