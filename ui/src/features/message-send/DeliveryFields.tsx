import { Checkbox, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import { Disclosure } from "@/components/Disclosure";
import { textFieldsOf } from "@/components/textField";
import { BLANK_DRAFT, type MessageDraft } from "./messageDraft";
import classes from "./Send.module.css";

const MAX_TIME_TO_LIVE_SECONDS = 2 ** 32 - 1;

interface DeliveryFieldsProps {
  draft: MessageDraft;
  onChange(change: Partial<MessageDraft>): void;
}

export function DeliveryFields({ draft, onChange }: DeliveryFieldsProps): ReactNode {
  const field = textFieldsOf(draft, onChange);
  return (
    <Disclosure title="Delivery" startsOpen={!draft.durable || draft.priority !== BLANK_DRAFT.priority}>
      <div className={classes.delivery}>
        <TextInput
          {...field("priority")}
          label="Priority"
          type="number"
          min={0}
          max={9}
          required
          description="9 is the highest"
        />
        <TextInput
          {...field("timeToLiveSeconds")}
          label="Time to live"
          type="number"
          min={1}
          max={MAX_TIME_TO_LIVE_SECONDS}
          placeholder="Unlimited"
          description="In seconds"
        />
        <TextInput
          {...field("deliverAt")}
          label="Deliver at"
          type="datetime-local"
          max="9999-12-31T23:59"
          description="In your time zone. Empty is now"
        />
      </div>
      <Checkbox
        label="Durable: it survives a restart of the broker"
        checked={draft.durable}
        onChange={({ target }) => onChange({ durable: target.checked })}
      />
    </Disclosure>
  );
}
