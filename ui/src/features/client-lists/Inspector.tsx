import { CloseButton } from "@mantine/core";
import { useMediaQuery, useWindowEvent } from "@mantine/hooks";
import type { ReactNode } from "react";
import classes from "./Inspector.module.css";

/** The style sheet uses the same. */
const NO_ROOM_BESIDE = "(max-width: 76em)";

interface SplitProps {
  toolbar: ReactNode;
  inspector: ReactNode;
  children: ReactNode;
}

/** A list, with its open row beside it or, where there is no room, over it and its toolbar. */
export function Split({ toolbar, inspector, children }: SplitProps): ReactNode {
  const isNarrow = useMediaQuery(NO_ROOM_BESIDE, false, { getInitialValueInEffect: false });
  const isCovered = isNarrow && Boolean(inspector);
  return (
    <>
      <div hidden={isCovered}>{toolbar}</div>
      <div className={classes.split}>
        <div className={classes.list} inert={isCovered}>
          {children}
        </div>
        {inspector}
      </div>
    </>
  );
}

interface InspectorProps {
  label: string;
  title: string;
  /** Follows the title. */
  note?: ReactNode;
  actions?: ReactNode;
  onClose(): void;
  children: ReactNode;
}

const focus = (heading: HTMLElement | null): void => heading?.focus({ preventScroll: true });

export function Inspector({ label, title, note, actions, onClose, children }: InspectorProps): ReactNode {
  useWindowEvent("keydown", ({ key, target }) => {
    const isTaken = target instanceof Element && target.closest("input, select, [role=dialog], [role=menu]");
    if (key === "Escape" && !isTaken && !document.querySelector("[role=dialog]")) onClose();
  });
  return (
    <article className={classes.inspector} aria-label={label}>
      <div className={classes.heading}>
        <h2 ref={focus} tabIndex={-1} title={title}>
          {title}
        </h2>
        {note}
        <CloseButton ml="auto" aria-label="Hide details" onClick={onClose} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
      <div className={classes.body} tabIndex={0}>
        {children}
      </div>
      {actions && <div className={classes.actions}>{actions}</div>}
    </article>
  );
}
