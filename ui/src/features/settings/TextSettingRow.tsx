import { Button, TextInput } from "@mantine/core";
import { useLocation } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import { queryClient } from "@/api/queryClient";
import type { Setting } from "@/api/schema.gen";
import { putSetting, settingsQuery } from "@/api/settings";
import { Form } from "@/components/Form";
import { Notice } from "@/components/Notice";
import { PanelRow } from "@/components/Page";
import { ConfirmChange } from "@/features/changes/ConfirmChange";
import classes from "./RuntimeSettings.module.css";

function StockRole(): ReactNode {
  return (
    <Notice tone="warning" title="Every user of a stock broker has the role amq">
      <p>Any of them can read the copies. Give Brokerdeck's broker user a role of its own.</p>
    </Notice>
  );
}

/** A setting that is a name. Saving it blank unsets it, and a link to `#its.key` starts in its field. */
export function TextSettingRow({
  setting: { key, title, description, text },
}: {
  setting: Setting;
}): ReactNode {
  const [typed, setTyped] = useState<string>();
  const [asking, setAsking] = useState(false);
  const isLinked = useLocation({ select: ({ hash }) => hash === key });
  const shown = typed ?? text ?? "";
  const next = shown.trim();
  const edited = next !== (text ?? "");
  return (
    <PanelRow
      title={title}
      description={description}
      detail={key === "capture.broker-role" && next === "amq" && <StockRole />}
    >
      <Form className={`${classes.control} ${classes.text}`} onSubmit={() => setAsking(edited)}>
        {edited && (
          <Button type="submit" variant="filled" aria-label={`Save ${title}`}>
            Save
          </Button>
        )}
        <TextInput
          size="xs"
          aria-label={title}
          placeholder="Not set"
          autoCapitalize="none"
          spellCheck={false}
          autoFocus={isLinked}
          value={shown}
          onChange={({ target }) => setTyped(target.value)}
        />
      </Form>
      {asking && (
        <ConfirmChange
          title={`Change “${title}”?`}
          confirmLabel="Apply"
          change={putSetting(key, next || null)}
          onDone={() => queryClient.invalidateQueries(settingsQuery).then(() => setTyped(undefined))}
          onClose={() => setAsking(false)}
        />
      )}
    </PanelRow>
  );
}
