import { Modal } from "@mantine/core";
import { type ReactNode, useEffect, useState } from "react";

interface DialogProps {
  title: string;
  /** Ignores clicks outside, for content that cannot be shown again. */
  guarded?: boolean;
  /** Cannot be closed, while it waits for a result that must be seen. */
  busy?: boolean;
  width?: number;
  onClose(): void;
  children: ReactNode;
}

/** A modal that is open for as long as it is mounted, and then gives the focus back to what opened it. */
export function Dialog({ title, guarded, busy, width = 520, onClose, children }: DialogProps): ReactNode {
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  useEffect(
    // What the dialog did may have removed its opener.
    () => () =>
      (opener?.isConnected ? opener : document.querySelector("main"))?.focus({ preventScroll: true }),
    [opener],
  );
  return (
    <Modal
      opened
      title={title}
      size={width}
      // A tall dialog may use the room below it, and on a phone the room above.
      yOffset="clamp(16px, 100vw - 600px, 14vh)"
      // The scroll padding keeps a focused field clear of the title and the buttons.
      styles={{ inner: { paddingBottom: 16 }, content: { maxHeight: "100%", scrollPaddingBlock: 72 } }}
      onClose={onClose}
      closeOnClickOutside={!guarded && !busy}
      closeOnEscape={!busy}
      closeButtonProps={{ "aria-label": "Close", disabled: busy }}
      returnFocus={false}
    >
      {children}
    </Modal>
  );
}
