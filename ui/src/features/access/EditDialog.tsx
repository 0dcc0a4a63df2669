import { Stack } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { Change } from "@/api/change";
import { refreshDirectory } from "@/api/directory";
import { Dialog } from "@/components/Dialog";
import { Form, FormActions } from "@/components/Form";
import { ChangeReview } from "@/features/changes/ConfirmChange";
import { TargetCluster } from "@/features/cluster/TargetCluster";

interface EditDialogProps {
  title: string;
  change: Change;
  confirmLabel: string;
  width?: number;
  /** Reads again what it changes. By default, the users, roles and groups. */
  refresh?(): Promise<unknown>;
  onClose(): void;
  /** The fields. */
  children: ReactNode;
}

/** A form, and then the server's account of what it would do. */
export function EditDialog({
  title,
  change,
  confirmLabel,
  width,
  refresh = refreshDirectory,
  onClose,
  children,
}: EditDialogProps): ReactNode {
  const [step, setStep] = useState<"form" | "review" | "back">("form");
  return (
    <Dialog title={title} width={step === "review" ? undefined : width} guarded onClose={onClose}>
      <TargetCluster />
      {step === "review" ? (
        <ChangeReview
          change={change}
          confirmLabel={confirmLabel}
          cancelLabel="Back"
          onCancel={() => setStep("back")}
          onDone={() => refresh().then(onClose)}
        />
      ) : (
        <div ref={step === "back" ? focusFirstField : undefined}>
          <Form onSubmit={() => setStep("review")}>
            <Stack>
              {children}
              <FormActions submitLabel="Review" onCancel={onClose} />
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
