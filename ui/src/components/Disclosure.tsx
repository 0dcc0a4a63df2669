import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import classes from "./Disclosure.module.css";

interface DisclosureProps {
  title: string;
  /** Read once, so that clearing a field does not close it. */
  startsOpen?: boolean;
  children: ReactNode;
}

/** Fields that most people do not need. */
export function Disclosure({ title, startsOpen, children }: DisclosureProps): ReactNode {
  const [open] = useState(startsOpen);
  return (
    <details
      className={classes.disclosure}
      open={open}
      // The browser cannot point at an invalid field that is hidden, and the form would just not submit.
      onInvalidCapture={({ currentTarget }) => currentTarget.toggleAttribute("open", true)}
    >
      <summary>
        <ChevronRight size={14} />
        {title}
      </summary>
      <div className={classes.fields}>{children}</div>
    </details>
  );
}
