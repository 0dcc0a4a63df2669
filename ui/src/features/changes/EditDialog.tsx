import { Stack } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { Change } from "@/api/change";
import type { Preview } from "@/api/schema.gen";
import { Dialog } from "@/components/Dialog";
import { Form, FormActions } from "@/components/Form";
import { TargetCluster } from "@/features/cluster/TargetCluster";
import { ChangeReview } from "./ConfirmChange";

interface EditDialogProps<Result> {
  title: string;
  change: Change<Result>;
  details?(preview: Preview): ReactNode;
  confirmLabel: string;
  width?: number;
  /** Reads again what it changes. */
  refresh(): Promise<unknown>;
  /** Leads on to what was made, in place of `onClose`. */
  onDone?(result: Result): unknown;
  onClose(): void;
  /** The fields. */
  children: ReactNode;
}

/** A form, and then the server's account of what it would do. */
export function EditDialog<Result>({
  title,
  change,
  details,
  confirmLabel,
  width,
  refresh,
  onClose,
  onDone = () => onClose(),
  children,
}: EditDialogProps<Result>): ReactNode {
  const [step, setStep] = useState<"form" | "review" | "back">("form");
  return (
    <Dialog title={title} width={step === "review" ? undefined : width} guarded onClose={onClose}>
      <TargetCluster />
      {step === "review" ? (
        <ChangeReview
          change={change}
          details={details}
          confirmLabel={confirmLabel}
          cancelLabel="Back"
          onCancel={() => setStep("back")}
          onDone={(result) => refresh().then(() => onDone(result))}
        />
      ) : (
        <div ref={step === "back" ? focusFirstField : undefined}>
          <Form onSubmit={() => setStep("review")}>
            <Stack>
              {children}
              <FormActions submitLabel="Preview" onCancel={onClose} />
            </Stack>
          </Form>
        </div>
      )}
    </Dialog>
  );
}

/** The button that had the focus is gone. */
function focusFirstField(form: HTMLElement | null): void {
  form?.querySelector<HTMLElement>("input, select, button")?.focus();
}
