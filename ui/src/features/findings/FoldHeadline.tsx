import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { Lasting } from "@/components/Ago";
import { Tag } from "@/components/Status";
import { FINDING_KINDS } from "@/features/alerts/findingKinds";
import { countOf, formatCount } from "@/format/numbers";
import type { Fold } from "./folds";
import { FindingIcon, namesOf } from "./Headline";
import classes from "./Headline.module.css";

const MOST_NAMED = 3;

/** Many findings of one kind as one line, with the age of the oldest. */
export function FoldHeadline({ stories }: Pick<Fold, "stories">): ReactNode {
  const [{ finding: first }] = stories;
  const findings = stories.map(({ finding }) => finding);
  const names = [...new Set(findings.flatMap((finding) => namesOf(finding).find(Boolean) ?? []))];
  const staleCount = findings.filter(({ stale }) => stale).length;
  const oldest = findings.reduce((a, b) => (Date.parse(b.since) < Date.parse(a.since) ? b : a));
  return (
    <span className={classes.headline}>
      <FindingIcon finding={first} />
      <span className={classes.summary}>
        <b>{FINDING_KINDS[first.kind]?.[0] ?? first.kind}</b> ·{" "}
        {countOf(findings.length, first.category === "queue" ? "queue" : "finding")}
        {names.length > 0 && ": "}
        <span>
          {names.slice(0, MOST_NAMED).join(", ")}
          {names.length > MOST_NAMED && ` and ${formatCount(names.length - MOST_NAMED)} more`}
        </span>
      </span>{" "}
      <span className={classes.aside}>
        {staleCount > 0 && <Tag tone="warning">{formatCount(staleCount)} stale</Tag>}{" "}
        <Lasting since={oldest.since} />
      </span>
      <ChevronDown size={14} />
    </span>
  );
}
